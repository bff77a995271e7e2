import { principalAngles } from '../../geometry/angles';
import { frechetMean, rSquared, sumSquaredDistances } from '../../geometry/mean';
import {
  generateSamples,
  hasLargeResiduals,
  LARGE_RESIDUAL_TOLERANCE,
  mapSamples,
  sizeOf,
  subset,
  type Samples,
} from '../../geometry/samples';
import { dot, toRows, blockSize, type Matrix } from '../../linalg/matrix';
import { option, type Values } from '../../options/option';
import { NUMBERS } from '../../options/types';
import {
  curveAt,
  middleOf,
  rangeOf,
  speedOf,
  squaredSlopeOf,
  type Curve,
} from '../../regression/curves/curve';
import { pointOf, sliceAlong, type FittedModel } from '../../regression/curves/fitted';
import { centredBasis } from '../../regression/design/basis';
import { cellWarnings, checkTerms } from '../../regression/design/checks';
import {
  covariatesAt,
  designMatrix,
  rangesOf,
  type Covariate,
  type CovariateRange,
  type Covariates,
} from '../../regression/design/design';
import { adjustedFor, columnsOf, termName, termOfColumn, withSpline } from '../../regression/design/formula';
import { sumsOfSquares, type TermRow } from '../../regression/models/linear';
import type { ModelFit } from '../../regression/models/model';
import { MODELS } from '../../regression/models/models';
import type { Pose } from '../../spaces/space';
import { InputError } from '../../support/errors';
import { indicesWhere, inRadians, pick, total } from '../../support/numbers';
import { silent } from '../../support/progress';
import { counted, listed, formatTrimmed } from '../../support/words';
import type { RequestFor } from '../samples/request';
import {
  adjustedForGroups,
  fitterFor,
  poolsGroups,
  REGRESSION_OPTIONS,
  regressionData,
  type RegressionData,
  type SlicedFit,
} from './regression';
import { fitSize, sizeAndArea, sliceSize, type SizeFit } from './size';
import { codeWarnings, heldAmong, HOLD_OPTIONS } from './terms';
import { flippedTerms, isTestedByRefits } from './tested';

export const FIT_OPTIONS = {
  ...REGRESSION_OPTIONS,
  at: option(NUMBERS, { default: [], help: 'synthesize at these values of the covariate' }),
};

/** A fit is handed these too, but does not depend on them: `heldAt` applies others to a finished one. */
type FitSettings = Values<typeof FIT_OPTIONS> & Partial<Values<typeof HOLD_OPTIONS>>;

export interface FitResult {
  /** Of the specimens that were fitted; `r` and `residuals` follow this order. */
  ids: string[];
  r: Float64Array;
  residuals: Float64Array;
  n: number;
  p: number;
  complex: boolean;
  model: FittedModel;
  /** The covariate that runs, and the model's slice along it. */
  by: string;
  curve: Curve;
  /** The model's other covariates, which the slice holds. */
  others: CovariateRange[];
  held: Covariates;
  /** Each specimen's values, for `pointOf`. The covariate that runs comes first. */
  covariates: Covariate[];
  /** Type II sums of squares, with each as a share of the total. */
  terms: (TermRow & { r2: number | null })[];
  /** The terms of `model`. Those of the table may have more: the groups' interaction, or a spline of fixed flexibility. */
  fittedTerms: string[];
  /** The place in `terms` of the covariate that runs, and the columns that its row is adjusted for. */
  byTerm: number;
  adjustedFor: string[];
  /** A spline's degrees of freedom. */
  df?: number | undefined;
  /** Where the samples are far apart, the share of the energy under which a step's gain counted as converged. */
  looseTolerance?: number | undefined;
  /** Where the pieces of a piecewise model meet. */
  breaks?: number[] | undefined;
  /** The model and how it was fitted, to finish "fitting …" in a methods paragraph. */
  phrase: string;
  pose: Pose | undefined;
  /** For shapes whose sizes mean something. */
  size: SizeFit | undefined;
  mean: Matrix;
  sse: number;
  energy: number;
  r2: number | null;
  speed: number;
  converged: boolean;
  iterations: number;
  /** RANSAC's outliers, the distance that defines them, and R² among the rest. */
  outliers?: { ids: string[]; threshold: number; inlierR2: number | null };
  /** `points` are at the common size; `size` and `area` are in the file's units. */
  at: { r: number; points: number[][]; extrapolated: boolean; size?: number | null; area?: number | null }[];
  warnings: string[];
  fitMs: number;
}

/** Within 5° of a right angle, a sample nearly has two shortest paths to the curve. */
const NEARLY_PERPENDICULAR = inRadians(85);

/** Each sample's point in a fitted model. */
const fittedPoints = ({ covariates, samples }: RegressionData, model: FittedModel): Samples =>
  generateSamples(samples.count, (i) => pointOf(model, covariatesAt(covariates, i)));

/** How to draw the points of a model as shapes, if the space has shapes. */
export const poseOf = (data: RegressionData, { model, curve }: SlicedFit): Pose | undefined =>
  data.space.pose?.(data.dataset, fittedPoints(data, model), middleOf(curve));

function outliersOf(
  { samples, dataset }: RegressionData,
  { outliers }: ModelFit,
  squares: Float64Array,
): FitResult['outliers'] {
  if (!outliers) return undefined;
  const outlying = new Set(outliers.indices);
  const inliers = indicesWhere(samples.count, (i) => !outlying.has(i));
  const kept = subset(samples, inliers);
  return {
    ids: outliers.indices.map((i) => dataset.ids[i]),
    threshold: outliers.threshold,
    inlierR2: rSquared(total(pick(squares, inliers)), sumSquaredDistances(kept, frechetMean(kept))),
  };
}

/** The table of terms, for the model that is tested. Where that is the fit of one term, it removes what the fit does. */
function termRows(
  data: RegressionData,
  settings: FitSettings,
  fitted: SlicedFit,
  removed: number,
): TermRow[] {
  const { model, observed } = fitted;
  const { bends } = MODELS[settings.model];
  if (data.tested.length > 1 || (bends && !isTestedByRefits(data, settings, observed)))
    return sumsOfSquares({ ...observed, terms: flippedTerms(data, settings) });
  const terms = withSpline(data.tested, data.by, fitted.df ?? 1);
  const ofCurve = bends ? null : 1;
  const df = 'design' in model ? centredBasis(designMatrix(model.design, data.covariates)).q.cols : ofCurve;
  return [{ term: termName(terms[0]), df, ss: removed }];
}

/** A finished fit, with its other covariates held at these values. */
export function heldAt(result: FitResult, hold: Values<typeof HOLD_OPTIONS>['hold']): FitResult {
  if (result.others.length === 0) return result;
  const held = heldAmong(result.others, hold);
  const curve = sliceAlong(result.model, result.by, held);
  return { ...result, held, curve, size: sliceSize(result.size, result.by, held), speed: speedOf(curve) };
}

export function fit(request: RequestFor<FitSettings>, progress = silent): FitResult {
  const { settings } = request;
  progress('Embedding');
  const data = adjustedForGroups(regressionData(request, progress), settings);
  const { samples, r, space, dataset } = data;

  if (settings.at.length > 0 && data.covariates[0].levels)
    throw new InputError(
      `A shape can be synthesized only at a number, and ${data.by} is a category. Its levels’ shapes are the group means.`,
    );
  const logged = data.terms.flat().find(({ column, log }) => column === data.by && log);
  const undefinedAt = settings.at.filter((value) => value <= 0).map((value) => formatTrimmed(value));
  if (logged && undefinedAt.length > 0)
    throw new InputError(
      `No shape can be synthesized at ${data.by} ${listed(undefinedAt)}: the term ${termName([logged])} needs values above 0.`,
    );
  if (settings.model === 'spline' && settings.df !== 'auto')
    checkTerms(withSpline(data.tested, data.by, settings.df), data.covariates, dataset.ids);

  progress('Fitting');
  let steps = 0;
  const started = performance.now();
  const fitted = fitterFor(data, settings)({ tick: () => progress(`Fitting, step ${steps++}`) });
  const fitMs = performance.now() - started;

  progress('Measuring');
  const { model, breaks, converged, iterations } = fitted;
  const others = rangesOf(data.terms, data.covariates).slice(1);
  const held = heldAmong(others, settings.hold ?? {});
  const curve = sliceAlong(model, data.by, held);
  const angles = mapSamples(samples, (sample, i) =>
    principalAngles(pointOf(model, covariatesAt(data.covariates, i)), sample),
  );
  const squares = Float64Array.from(angles, (theta) => dot(theta, theta));
  const sse = total(squares);
  const mean = frechetMean(samples);
  const scatter = sumSquaredDistances(samples, mean);
  const r2 = rSquared(sse, scatter);
  const byTerm = termOfColumn(data.tested, data.by);
  const pose = poseOf(data, fitted);
  const [low, high] = rangeOf(curve);
  const size = sliceSize(
    fitSize(data, { ...settings, breaks: breaks ?? settings.breaks, df: fitted.df ?? settings.df }),
    data.by,
    held,
  );
  const at = settings.at.map((value) => {
    const shape = space.recover(data.lift(curveAt(curve, value)), pose);
    return {
      r: value,
      points: toRows(shape),
      extrapolated: value < low || value > high,
      ...(pose && sizeAndArea(data, size, shape, value)),
    };
  });

  const perpendicular = dataset.ids.filter((_, i) => angles[i][angles[i].length - 1] > NEARLY_PERPENDICULAR);
  const beyond = at.filter(({ extrapolated }) => extrapolated).map((value) => formatTrimmed(value.r));
  const cautions = [
    !converged &&
      `The solver did not converge in ${counted(iterations, 'step')}, so this is not the best fit.`,
    r2 === null &&
      'R² is undefined: the samples are all the same subspace, so there is no variation to explain.',
    perpendicular.length > 0 &&
      `The fit may not be unique: ${listed(perpendicular, 4)} ${perpendicular.length === 1 ? 'lies' : 'lie'} at nearly 90° (π/2) from the curve, where two shortest paths tie.`,
    ...(fitted.warnings ?? []),
    poolsGroups(data) &&
      others.length === 0 &&
      `This curve pools the groups of ${settings.groups}, so its R², speed and shapes may show their differences as a trend. Only the table of terms and its tests are adjusted. To adjust the curve, fit the geodesic or the spline with the default solver.`,
    ...codeWarnings(dataset, data.covariates),
    ...cellWarnings(data.tested, data.covariates, dataset.ids),
    ...others.map(({ name, from, to }) => {
      const value = held[name];
      return (
        typeof value === 'number' &&
        (value < from || value > to) &&
        `Extrapolated at ${name} ${formatTrimmed(value)}: the data runs from ${formatTrimmed(from)} to ${formatTrimmed(to)}.`
      );
    }),
    beyond.length > 0 &&
      `Extrapolated at ${listed(beyond)}: the data runs from ${formatTrimmed(low)} to ${formatTrimmed(high)}.`,
  ];
  return {
    ids: dataset.ids,
    r,
    residuals: squares.map(Math.sqrt),
    n: data.n,
    p: sizeOf(samples).p,
    complex: mean.complex,
    model,
    by: data.by,
    curve,
    others,
    held,
    covariates: data.covariates,
    terms: termRows(data, settings, fitted, scatter - sse).map((row) => ({
      ...row,
      r2: r2 === null ? null : row.ss / scatter,
    })),
    fittedTerms: withSpline(data.terms, data.by, fitted.df ?? 1).map(termName),
    byTerm: data.tested.indexOf(byTerm),
    adjustedFor: columnsOf(adjustedFor(data.tested, byTerm)).filter((name) => name !== data.by),
    df: fitted.df,
    looseTolerance: hasLargeResiduals(samples, sse * blockSize(mean)) ? LARGE_RESIDUAL_TOLERANCE : undefined,
    breaks,
    phrase: MODELS[settings.model].phrase(settings, fitted),
    pose,
    size,
    mean,
    sse,
    energy: settings.alpha * (fitted.squaredSlope ?? squaredSlopeOf(curve)) + sse / settings.sigma ** 2,
    r2,
    speed: speedOf(curve),
    converged,
    iterations,
    outliers: outliersOf(data, fitted, squares),
    at,
    warnings: [...data.warnings, ...cautions.filter((caution) => caution !== false)],
    fitMs,
  };
}
