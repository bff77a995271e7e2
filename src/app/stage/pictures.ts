import { useCallback, useMemo } from 'react';
import type { BootstrapResult } from '../../analysis/bootstrap';
import { embedOne, type Request } from '../../analysis/request';
import { fitSentence, reduceSentence } from '../../analysis/sentences';
import { placesOf, type Dataset } from '../../datasets/dataset';
import { inGroupColours, type Colouring } from '../../figures/colouring';
import { MOST_MARKS } from '../../figures/specs';
import { sampleAt } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { reconstruct } from '../../reduction/methods';
import { pointIn } from '../../reduction/modes';
import { curveAt, rangeOf, type Curve } from '../../regression/curve';
import { spaced, thinned } from '../../support/numbers';
import { counted } from '../../support/words';
import type { Answer } from '../../worker/latest';
import { curvesOf, iterateAt, strandsOf } from '../scenes/curves';
import { pathBetween, type Mark, type Picture } from '../scenes/picture';
import type { FitAnswer, ReduceAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { useScene } from '../state/scene';
import { useStudyResult } from '../state/studies';
import { useInks } from '../state/theme';
import { useView } from '../state/view';
import { useColourBy } from '../workspace/ReducePanel';

/** The data to draw with an answer: during a drag, the newest, so that the sample stays under the pointer. */
function useLiveDataset({ dataset }: Request): Dataset {
  const newest = useScene((scene) => scene.dataset);
  return newest.ids === dataset.ids ? newest : dataset;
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

export function usePredicted({ request }: FitAnswer) {
  return useView(({ predicted }) => (predicted?.request === request ? predicted.result : undefined));
}

/** What colour means in an answer's pictures: the covariate, the groups being compared, or the user's choice. */
export function useSampleColouring({ name, request: { dataset, settings } }: Answer): Colouring {
  const colourBy = useColourBy();
  const column = name === 'fit' ? (settings.groups ?? settings.by) : colourBy;
  return useColouring(
    dataset,
    column,
    name === 'fit'
      ? settings.groups !== undefined
      : column === settings.labels && settings.bins === undefined,
  );
}

/** Each group's trend in its colour, while groups are compared. */
export function useGroups(answer: FitAnswer) {
  const trends = useStudyResult('groupTrends', answer.request);
  const colouring = useSampleColouring(answer);
  const replaying = useView((view) => view.replay !== undefined);
  return useMemo(
    () => (trends && !replaying ? inGroupColours(trends.groups, colouring) : undefined),
    [trends, colouring, replaying],
  );
}

/** A fit's picture without its samples. */
export function useCurves(answer: FitAnswer): Omit<Picture, 'marks'> {
  const { request, result } = answer;
  const colouring = useColouring(request.dataset, request.settings.by);
  const curve = useShownCurve(answer);
  const bands = useBands(answer);
  const groups = useGroups(answer);
  const showTruth = useView((view) => view.showTruth);
  return useMemo(() => {
    const range = rangeOf(curve);
    const { truth } = request.dataset;
    return {
      ...(groups
        ? { strands: groups.flatMap(({ curve: own, colour }) => strandsOf(own, range, { at: () => colour })) }
        : curvesOf(curve, colouring, bands)),
      truth: showTruth && truth ? strandsOf(truth, range, colouring) : undefined,
      summary: `${counted(result.ids.length, 'sample')} and the fitted curve. ${fitSentence(request, result)}`,
    };
  }, [curve, colouring, bands, groups, showTruth, request, result]);
}

export function useFitPicture(answer: FitAnswer): Picture {
  const { request, result } = answer;
  const dataset = useLiveDataset(request);
  const colouring = useSampleColouring(answer);
  const curve = useShownCurve(answer);
  const curves = useCurves(answer);
  const predicted = usePredicted(answer);
  const markAt = useCallback(
    (id: string, point: Matrix, r: number, kind: Mark['kind']): Mark => {
      const [low, high] = rangeOf(curve);
      return {
        id,
        point,
        kind,
        time: (r - low) / (high - low),
        colour: colouring.ofId(id),
        residual: curves.cursorAt && pathBetween(point, curveAt(curve, r)),
      };
    },
    [curve, curves, colouring],
  );
  const fitted = useMemo(() => {
    const rows = placesOf(request.dataset.ids);
    const outliers = new Set(result.outliers?.ids);
    return thinned(result.ids.length, MOST_MARKS).map((i) => {
      const [id, r] = [result.ids[i], result.r[i]];
      const row = rows.get(id) ?? i;
      return {
        row,
        r,
        mark: markAt(id, embedOne(request, row), r, outliers.has(id) ? 'outlier' : undefined),
      };
    });
  }, [request, result, markAt]);

  return useMemo(() => {
    const size = dataset.rows * dataset.dimensions;
    const hasMoved = (row: number) =>
      dataset !== request.dataset &&
      dataset.coordinates
        .subarray(row * size, (row + 1) * size)
        .some((value, k) => value !== request.dataset.coordinates[row * size + k]);
    const marks = fitted.map(({ row, r, mark }) =>
      hasMoved(row) ? markAt(mark.id, embedOne({ ...request, dataset }, row), r, mark.kind) : mark,
    );
    const newcomers = predicted
      ? thinned(predicted.ids.length, MOST_MARKS).map((i) =>
          markAt(`new: ${predicted.ids[i]}`, sampleAt(predicted.samples, i), predicted.r[i], 'new'),
        )
      : [];
    return { ...curves, marks: [...marks, ...newcomers] };
  }, [curves, fitted, dataset, request, markAt, predicted]);
}

/** The subspace that some scores on the reduced samples' modes stand for, in the full space. */
export const fromScores = ({ result }: ReduceAnswer, scores: number[]): Matrix =>
  reconstruct(result.reduction, pointIn(result.modes, scores));

/** The reduced samples themselves. */
export function useReducedPicture(answer: ReduceAnswer): Picture {
  const colouring = useSampleColouring(answer);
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
  const colouring = useSampleColouring(answer);
  const { accent } = useInks();
  return useMemo(() => {
    const rows = placesOf(dataset.ids);
    const marks = thinned(result.ids.length, MOST_MARKS).map((i) => {
      const id = result.ids[i];
      const point = embedOne({ ...request, dataset }, rows.get(id) ?? i);
      return {
        id,
        point,
        time: 1,
        colour: colouring.ofId(id),
        residual: pathBetween(point, reconstruct(result.reduction, sampleAt(result.reduced, i))),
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
