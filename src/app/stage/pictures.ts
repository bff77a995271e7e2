import { bisectLeft } from 'd3-array';
import { useMemo } from 'react';
import type { BootstrapResult } from '../../analysis/bootstrap';
import type { Trace } from '../../analysis/convergence';
import { spaceOf, type Request } from '../../analysis/request';
import { fitSentence, reduceSentence } from '../../analysis/sentences';
import type { Dataset } from '../../datasets/dataset';
import { carry, log, nudged, pointAt, velocityAt } from '../../geometry/geodesic';
import { mapSamples, sampleAt } from '../../geometry/samples';
import { plus, scaled, type Matrix } from '../../linalg/matrix';
import { reconstruct } from '../../reduction/methods';
import { pointIn } from '../../reduction/modes';
import { curveAt, covariateOf, pieceAt, rangeOf, timeOf, type Curve } from '../../regression/curve';
import { specimenAt } from '../../spaces/space';
import { clamp, spaced } from '../../support/numbers';
import { counted } from '../../support/words';
import { thinned, type Mark, type Picture, type Strand } from '../scenes/picture';
import type { FitAnswer, ReduceAnswer } from '../state/analysis';
import { useColouring, type Colouring } from '../state/colouring';
import { useScene } from '../state/scene';
import { useStudyResult } from '../state/studies';
import { INKS, useTheme } from '../state/theme';
import { useView } from '../state/view';
import { useColourBy } from '../workspace/ReducePanel';

/** The most samples that one picture draws. */
export const MOST_MARKS = 1000;

export const embedded = (request: Request, index: number): Matrix =>
  spaceOf(request).embed(specimenAt(request.dataset, index));

/** The data to draw with an answer: during a drag, the newest, so that the sample stays under the pointer. */
function useLiveDataset({ dataset }: Request): Dataset {
  const newest = useScene((scene) => scene.dataset);
  return newest.ids === dataset.ids ? newest : dataset;
}

/** The geodesic part of the way from one of a solver's steps to the next. */
function iterateAt({ steps }: Trace, step: number) {
  const first = clamp(Math.floor(step), 0, steps.length - 1);
  const [from, to] = [steps[first].path, steps[Math.min(first + 1, steps.length - 1)].path];
  const share = clamp(step - first, 0, 1);
  return nudged(
    from,
    scaled(log(from.y, to.y), share),
    scaled(plus(carry(to.y, from.y, to.v), from.v, -1), share),
  );
}

/** The fitted curve, or while a solver is being replayed its current guess. */
export function useShownCurve({ request, result }: FitAnswer): Curve {
  const replay = useView((view) => view.replay);
  const trace = useStudyResult('convergence', request)?.find(({ solver }) => solver === replay?.solver);
  return useMemo(() => {
    const [from, to] = rangeOf(result.curve);
    return replay && trace ? { pieces: [{ from, to, path: iterateAt(trace, replay.step) }] } : result.curve;
  }, [replay, trace, result]);
}

/** The bootstrap's result, while its band is wanted and belongs to the curve on show. */
export function useBands({ request }: FitAnswer): BootstrapResult | undefined {
  const wanted = useView(({ showBands, replay }) => showBands && !replay);
  const bands = useStudyResult('bootstrap', request);
  return wanted ? bands : undefined;
}

/** A band's radius at any value, from the radii at the places where it was measured. */
export function radiusAt(
  { r: places }: BootstrapResult,
  r: number,
  radiusOf: (place: number) => number,
): number {
  const next = clamp(bisectLeft(places, r), 1, places.length - 1);
  const share = clamp((r - places[next - 1]) / (places[next] - places[next - 1]), 0, 1);
  return (1 - share) * radiusOf(next - 1) + share * radiusOf(next);
}

function strandsOf(
  curve: Curve,
  [low, high]: [number, number],
  colouring: Colouring,
  bands?: BootstrapResult,
): Strand[] {
  return curve.pieces.map((piece) => {
    // Even steps along the path, and even steps in the covariate: a warp makes them differ.
    const steps = spaced(0, 1, clamp(Math.ceil(piece.path.s[0] / 0.025), 24, 400));
    const values = steps.map((t) => piece.from + t * (piece.to - piece.from));
    const warped = piece.warp ? steps.slice(1, -1).map((t) => covariateOf(piece, t)) : [];
    return [...values, ...warped]
      .toSorted((a, b) => a - b)
      .map((r) => {
        const time = (r - low) / (high - low);
        const radius = bands && radiusAt(bands, r, (place) => bands.radius[place]);
        return { point: pointAt(piece.path, timeOf(piece, r)), time, colour: colouring.at(time), radius };
      });
  });
}

export function usePredicted({ request }: FitAnswer) {
  return useView(({ predicted }) => (predicted?.request === request ? predicted.result : undefined));
}

export function useFitPicture(answer: FitAnswer): Picture {
  const { request, result } = answer;
  const dataset = useLiveDataset(request);
  const colouring = useColouring(request.dataset, request.settings.by);
  const curve = useShownCurve(answer);
  const bands = useBands(answer);
  const predicted = usePredicted(answer);
  const showTruth = useView((view) => view.showTruth);

  const curves = useMemo(() => {
    const range = rangeOf(curve);
    const [low, high] = range;
    const cursorAt = (time: number) => {
      const r = low + time * (high - low);
      const piece = pieceAt(curve, r);
      const rate = (timeOf(piece, r + 1e-4 * (high - low)) - timeOf(piece, r)) * 1e4;
      return {
        point: curveAt(curve, r),
        time,
        colour: colouring.at(time),
        velocity: scaled(velocityAt(piece.path, timeOf(piece, r)), rate),
      };
    };
    const { truth } = request.dataset;
    return {
      strands: strandsOf(curve, range, colouring, bands),
      truth: showTruth && truth ? strandsOf(truth, range, colouring) : undefined,
      cursorAt,
    };
  }, [curve, colouring, bands, showTruth, request]);

  return useMemo(() => {
    const [low, high] = rangeOf(curve);
    const rows = new Map(dataset.ids.map((id, i) => [id, i]));
    const outliers = new Set(result.outliers?.ids);
    const markAt = (id: string, point: Matrix, r: number, kind: Mark['kind']): Mark => ({
      id,
      point,
      kind,
      time: (r - low) / (high - low),
      colour: colouring.ofId(id),
      target: curveAt(curve, r),
    });
    const marks = thinned(result.ids.length, MOST_MARKS).map((i) => {
      const id = result.ids[i];
      return markAt(
        id,
        embedded({ ...request, dataset }, rows.get(id) ?? i),
        result.r[i],
        outliers.has(id) ? 'outlier' : undefined,
      );
    });
    const newcomers = predicted
      ? mapSamples(predicted.samples, (point, i) =>
          markAt(`new: ${predicted.ids[i]}`, point, predicted.r[i], 'new'),
        )
      : [];
    const summary = `${counted(result.ids.length, 'sample')} and the fitted curve. ${fitSentence(request, result)}`;
    return { ...curves, marks: [...marks, ...newcomers.slice(0, MOST_MARKS)], summary };
  }, [curves, curve, dataset, request, result, colouring, predicted]);
}

export const useReduceColouring = ({ request }: ReduceAnswer): Colouring =>
  useColouring(request.dataset, useColourBy());

/** The subspace that some scores on the reduced samples' modes stand for, in the full space. */
export const fromScores = ({ result }: ReduceAnswer, scores: number[]): Matrix =>
  reconstruct(result.reduction, pointIn(result.modes, scores));

/** The reduced samples themselves. */
export function useReducedPicture(answer: ReduceAnswer): Picture {
  const colouring = useReduceColouring(answer);
  return useMemo(() => {
    const { ids, reduced } = answer.result;
    const marks = thinned(ids.length, MOST_MARKS).map((i) => ({
      id: ids[i],
      point: sampleAt(reduced, i),
      time: 1,
      colour: colouring.ofId(ids[i]),
    }));
    return { marks, strands: [], summary: `${counted(ids.length, 'sample')} after reduction.` };
  }, [answer, colouring]);
}

/** Lines of G(1,3) with the one-dimensional space that they were reduced to, and each one's projection. */
export function useNestedPicture(answer: ReduceAnswer): Picture {
  const { request, result } = answer;
  const dataset = useLiveDataset(request);
  const colouring = useReduceColouring(answer);
  const { accent } = INKS[useTheme()];
  return useMemo(() => {
    const rows = new Map(dataset.ids.map((id, i) => [id, i]));
    const marks = thinned(result.ids.length, MOST_MARKS).map((i) => {
      const id = result.ids[i];
      const point = embedded({ ...request, dataset }, rows.get(id) ?? i);
      return {
        id,
        point,
        time: 1,
        colour: colouring.ofId(id),
        target: reconstruct(result.reduction, sampleAt(result.reduced, i)),
      };
    });
    // A quarter turn either way is the whole of G(1,2). An offset's cone has a seam there, which is left open.
    const reach = Math.PI / 2 - (request.settings.offset ? 0.03 : 0);
    const strand = spaced(-reach, reach, 97).map((score) => ({
      point: fromScores(answer, [score]),
      time: 1,
      colour: accent,
    }));
    return { marks, strands: [strand], summary: reduceSentence(request, result) };
  }, [answer, request, result, dataset, colouring, accent]);
}
