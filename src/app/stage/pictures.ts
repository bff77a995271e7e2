import { useCallback, useMemo } from 'react';
import { reduceSentence } from '../../analysis/describe/sentences';
import { embedOne } from '../../analysis/samples/embedding';
import type { Request } from '../../analysis/settings/request';
import type { BootstrapResult } from '../../analysis/studies/bootstrap';
import { indexById, type Dataset } from '../../datasets/dataset';
import { inGroupColours, type Colouring } from '../../figures/colouring';
import { MOST_MARKS } from '../../figures/specs';
import { sampleAt } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { reconstruct } from '../../reduction/methods';
import { pointIn } from '../../reduction/modes';
import { curveAt, geodesicCurve, levelsAlong, rangeOf, type Curve } from '../../regression/curves/curve';
import { pointOf } from '../../regression/curves/fitted';
import { covariatesAt } from '../../regression/design/design';
import { evenIndices, linspace } from '../../support/numbers';
import { counted } from '../../support/words';
import { useColourBy } from '../parts/columns';
import { useFitSentence } from '../parts/Sentence';
import { curvesOf, iterateAt, sampleCurve } from '../scenes/curves';
import { pathBetween, type Mark, type Picture } from '../scenes/picture';
import type { Analysis, FitAnalysis, ReduceAnalysis } from '../state/analysis';
import { useStudy, useStudyResult } from '../state/studies';
import { useDrawing, useWork } from '../state/work';
import { useColouring, useRunningColouring } from '../view/colouring';
import { useInks } from '../view/theme';
import { useView } from '../view/view';

/** The data to draw with an analysis: during a drag, the newest, so that the sample stays under the pointer. */
function useLiveDataset({ dataset }: Request): Dataset {
  const newest = useWork((work) => work.edited);
  return newest.ids === dataset.ids ? newest : dataset;
}

/** The fitted curve, or while a solver is being replayed its current guess. */
export function useShownCurve({ request, result }: FitAnalysis): Curve {
  const solver = useView((view) => view.solver);
  const step = useView((view) => view.solverStep);
  const traces = useStudy('convergence', request, { needed: step !== undefined }).result;
  const trace = traces?.find((other) => other.solver === solver);
  return useMemo(
    () =>
      step !== undefined && trace
        ? geodesicCurve(iterateAt(trace, step), ...rangeOf(result.curve))
        : result.curve,
    [step, trace, result],
  );
}

/** The bootstrap's result, while its band is wanted and belongs to the curve on show. */
export function useBands({ request }: FitAnalysis): BootstrapResult | undefined {
  const wanted = useView(({ solverStep }) => solverStep === undefined);
  const bands = useStudyResult('bootstrap', request);
  return wanted ? bands : undefined;
}

/** What colour means in an analysis's pictures: the covariate, the groups being compared, or the user's choice. */
export function useSampleColouring(analysis: Analysis): Colouring {
  const { mode, request } = analysis;
  const { dataset, settings } = request;
  const colourBy = useColourBy(request);
  const column = mode === 'fit' ? (settings.groups ?? settings.by) : colourBy;
  return useColouring(
    dataset,
    column,
    mode === 'fit'
      ? settings.groups !== undefined || levelsAlong(analysis.result.curve) !== undefined
      : column === settings.labels && settings.bins === undefined,
  );
}

/** Each group's trend in its colour, while groups are compared. */
export function useGroups(analysis: FitAnalysis) {
  const trends = useStudyResult('groupTrends', analysis.request);
  const colouring = useSampleColouring(analysis);
  const replaying = useView((view) => view.solverStep !== undefined);
  return useMemo(
    () => (trends && !replaying ? inGroupColours(trends.groups, colouring) : undefined),
    [trends, colouring, replaying],
  );
}

/** A fit's picture without its samples. */
export function useCurves(analysis: FitAnalysis): Omit<Picture, 'marks'> {
  const { request, result } = analysis;
  const colouring = useRunningColouring(request.dataset, result.by, levelsAlong(result.curve));
  const sentence = useFitSentence(analysis);
  const curve = useShownCurve(analysis);
  const bands = useBands(analysis);
  const groups = useGroups(analysis);
  const showTruth = useDrawing((drawing) => drawing.showTruth);
  return useMemo(() => {
    const range = rangeOf(curve);
    const { truth } = request.dataset;
    return {
      ...(groups
        ? { curves: groups.flatMap((group) => sampleCurve(group.curve, range, { at: () => group.colour })) }
        : curvesOf(curve, colouring, bands)),
      truth: showTruth && truth ? sampleCurve(truth, range, colouring) : undefined,
      summary: `${counted(result.ids.length, 'sample')} and the fitted ${levelsAlong(curve) ? 'levels' : 'curve'}. ${sentence}`,
    };
  }, [curve, colouring, bands, groups, showTruth, request, result, sentence]);
}

export function useFitPicture(analysis: FitAnalysis): Picture {
  const { request, result } = analysis;
  const dataset = useLiveDataset(request);
  const colouring = useSampleColouring(analysis);
  const curve = useShownCurve(analysis);
  const drawn = useCurves(analysis);
  const predicted = useStudyResult('prediction', request);
  const markAt = useCallback(
    (id: string, point: Matrix, r: number, kind: Mark['kind']): Mark => {
      const [low, high] = rangeOf(curve);
      // With several covariates a sample is fitted off the slice, at its own values of the others.
      const i = result.others.length > 0 ? indexById(result.ids).get(id) : undefined;
      const target = () =>
        i === undefined ? curveAt(curve, r) : pointOf(result.model, covariatesAt(result.covariates, i));
      return {
        id,
        point,
        kind,
        time: (r - low) / (high - low),
        colour: colouring.ofId(id),
        residual: drawn.cursorAt && pathBetween(point, target()),
      };
    },
    [curve, drawn, colouring, result],
  );
  const fitted = useMemo(() => {
    const rows = indexById(request.dataset.ids);
    const outliers = new Set(result.outliers?.ids);
    return evenIndices(result.ids.length, MOST_MARKS).map((i) => {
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
      ? evenIndices(predicted.ids.length, MOST_MARKS).map((i) =>
          markAt(`new: ${predicted.ids[i]}`, sampleAt(predicted.samples, i), predicted.r[i], 'new'),
        )
      : [];
    return { ...drawn, marks: [...marks, ...newcomers] };
  }, [drawn, fitted, dataset, request, markAt, predicted]);
}

/** The subspace that some scores on the reduced samples' modes stand for, in the full space. */
export const fromScores = ({ result }: ReduceAnalysis, scores: number[]): Matrix =>
  reconstruct(result.reduction, pointIn(result.modes, scores));

/** The reduced samples themselves. */
export function useReducedPicture(analysis: ReduceAnalysis): Picture {
  const colouring = useSampleColouring(analysis);
  return useMemo(() => {
    const { ids, reduced } = analysis.result;
    const marks = evenIndices(ids.length, MOST_MARKS).map((i) => ({
      id: ids[i],
      point: sampleAt(reduced, i),
      time: 1,
      colour: colouring.ofId(ids[i]),
    }));
    return { marks, curves: [], summary: `${counted(ids.length, 'sample')} after reduction.` };
  }, [analysis, colouring]);
}

/** Lines of G(1,3) with the one-dimensional space that they were reduced to, and each one's projection. */
export function useNestedPicture(analysis: ReduceAnalysis): Picture {
  const { request, result } = analysis;
  const dataset = useLiveDataset(request);
  const colouring = useSampleColouring(analysis);
  const { accent } = useInks();
  return useMemo(() => {
    const rows = indexById(dataset.ids);
    const marks = evenIndices(result.ids.length, MOST_MARKS).map((i) => {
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
    const reduced = linspace(-reach, reach, 97).map((score) => ({
      point: fromScores(analysis, [score]),
      time: 1,
      colour: accent,
    }));
    return { marks, curves: [reduced], summary: reduceSentence(request, result) };
  }, [analysis, request, result, dataset, colouring, accent]);
}
