import { principalAngles } from '../../geometry/angles';
import { frechetMean, rSquared, sumSquaredDistances } from '../../geometry/mean';
import { generateSamples, mapSamples, sizeOf, subset, type Samples } from '../../geometry/samples';
import { dot, toRows, type Matrix } from '../../linalg/matrix';
import { option, type Values } from '../../options/option';
import { NUMBERS } from '../../options/types';
import {
  curveAt,
  curveAtFraction,
  rangeOf,
  speedOf,
  squaredSlopeOf,
  type Curve,
} from '../../regression/curves/curve';
import { covariatesAt, pointOf, type FittedModel } from '../../regression/curves/fitted';
import type { ModelFit } from '../../regression/models/model';
import { MODELS } from '../../regression/models/models';
import type { Pose } from '../../spaces/space';
import { indicesWhere, inRadians, pick, total } from '../../support/numbers';
import { silent } from '../../support/progress';
import { counted, listed, plain } from '../../support/words';
import type { RequestFor } from '../samples/request';
import {
  fitterFor,
  REGRESSION_OPTIONS,
  regressionData,
  type RegressionData,
  type SlicedFit,
} from './regression';

export const FIT_OPTIONS = {
  ...REGRESSION_OPTIONS,
  at: option(NUMBERS, { default: [], help: 'synthesize at these values of the covariate' }),
};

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
  /** Where the pieces of a piecewise model meet. */
  breaks?: number[] | undefined;
  /** The model and how it was fitted, to finish "fitting …" in a methods paragraph. */
  phrase: string;
  pose: Pose | undefined;
  mean: Matrix;
  sse: number;
  energy: number;
  r2: number | null;
  speed: number;
  converged: boolean;
  iterations: number;
  /** RANSAC's outliers, the distance that defines them, and R² among the rest. */
  outliers?: { ids: string[]; threshold: number; inlierR2: number | null };
  at: { r: number; points: number[][]; extrapolated: boolean }[];
  warnings: string[];
  fitMs: number;
}

/** Within 5° of a right angle, a sample nearly has two shortest paths to the curve. */
const NEARLY_PERPENDICULAR = inRadians(85);

/** Each sample's point in a fitted model. */
const fittedPoints = ({ terms, samples }: RegressionData, model: FittedModel): Samples =>
  generateSamples(samples.count, (i) => pointOf(model, covariatesAt(terms, i)));

/** How to draw the points of a model as shapes, if the space has shapes. */
export const poseOf = (data: RegressionData, { model, curve }: SlicedFit): Pose | undefined =>
  data.space.pose?.(data.dataset, fittedPoints(data, model), curveAtFraction(curve, 0.5));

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

export function fit(request: RequestFor<Values<typeof FIT_OPTIONS>>, progress = silent): FitResult {
  const { settings } = request;
  progress('Embedding');
  const data = regressionData(request, progress);
  const { samples, r, space, dataset } = data;

  progress('Fitting');
  let steps = 0;
  const started = performance.now();
  const fitted = fitterFor(data, settings)({ tick: () => progress(`Fitting, step ${steps++}`) });
  const fitMs = performance.now() - started;

  progress('Measuring');
  const { model, curve, breaks, converged, iterations } = fitted;
  const angles = mapSamples(samples, (sample, i) =>
    principalAngles(pointOf(model, covariatesAt(data.terms, i)), sample),
  );
  const squares = Float64Array.from(angles, (theta) => dot(theta, theta));
  const sse = total(squares);
  const mean = frechetMean(samples);
  const r2 = rSquared(sse, sumSquaredDistances(samples, mean));
  const pose = poseOf(data, fitted);
  const [low, high] = rangeOf(curve);
  const at = settings.at.map((value) => ({
    r: value,
    points: toRows(space.recover(data.lift(curveAt(curve, value)), pose)),
    extrapolated: value < low || value > high,
  }));

  const perpendicular = dataset.ids.filter((_, i) => angles[i][angles[i].length - 1] > NEARLY_PERPENDICULAR);
  const beyond = at.filter(({ extrapolated }) => extrapolated).map((value) => plain(value.r));
  const cautions = [
    !converged &&
      `The solver did not converge in ${counted(iterations, 'step')}, so this is not the best fit.`,
    r2 === null &&
      'R² is undefined: the samples are all the same subspace, so there is no variation to explain.',
    perpendicular.length > 0 &&
      `The fit may not be unique: ${listed(perpendicular, 4)} ${perpendicular.length === 1 ? 'lies' : 'lie'} at nearly 90° (π/2) from the curve, where two shortest paths tie.`,
    ...(fitted.warnings ?? []),
    beyond.length > 0 &&
      `Extrapolated at ${listed(beyond)}: the data runs from ${plain(low)} to ${plain(high)}.`,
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
    breaks,
    phrase: MODELS[settings.model].phrase(settings, fitted),
    pose,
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
