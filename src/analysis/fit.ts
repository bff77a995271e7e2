import { explainedShare, frechetMean, scatterAbout } from '../geometry/mean';
import { generateSamples, sizeOf, subset } from '../geometry/samples';
import { dot, inner, toRows, type Matrix } from '../linalg/matrix';
import { curveAt, rangeOf, residualAngles, speedOf, type Curve } from '../regression/curve';
import { MODELS } from '../regression/models';
import type { Pose } from '../spaces/space';
import { indicesWhere, inRadians, pick, total } from '../support/numbers';
import { silent } from '../support/progress';
import { counted, listed, plain } from '../support/words';
import type { Request } from './request';
import type { Settings } from './settings';
import { fitterFor, trendOf, type Trend, type TrendFit } from './trend';

export interface FitResult {
  /** Of the specimens that were fitted; `r` and `residuals` follow this order. */
  ids: string[];
  r: Float64Array;
  residuals: Float64Array;
  n: number;
  p: number;
  complex: boolean;
  curve: Curve;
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

/** Within 5° of a right angle, the shortest path to a sample is close to having a rival. */
const NEARLY_PERPENDICULAR = inRadians(85);

/** How to draw the points of a curve as shapes, if the space has shapes. */
export function poseOf({ space, dataset, r }: Trend, curve: Curve): Pose | undefined {
  if (!space.pose) return undefined;
  const [low, high] = rangeOf(curve);
  const fitted = generateSamples(r.length, (i) => curveAt(curve, r[i]));
  return space.pose(dataset, fitted, curveAt(curve, (low + high) / 2));
}

/** Σ‖V‖² as the model's penalty counts it: joined pieces share one clock, and free ones each have their own. */
function slopeOf(curve: Curve, { model }: Settings): number {
  const [low, high] = rangeOf(curve);
  return total(
    curve.pieces.map(
      ({ path, from, to }) =>
        inner(path.v, path.v) * (MODELS[model].sharesClock ? (high - low) / (to - from) : 1),
    ),
  );
}

function outliersOf(
  { samples, dataset }: Trend,
  { outliers }: TrendFit,
  squares: Float64Array,
): FitResult['outliers'] {
  if (!outliers) return undefined;
  const astray = new Set(outliers.indices);
  const inliers = indicesWhere(samples.count, (i) => !astray.has(i));
  const kept = subset(samples, inliers);
  return {
    ids: outliers.indices.map((i) => dataset.ids[i]),
    threshold: outliers.threshold,
    inlierR2: explainedShare(total(pick(squares, inliers)), scatterAbout(kept, frechetMean(kept))),
  };
}

export function fit(request: Request, progress = silent): FitResult {
  const { settings } = request;
  progress('Embedding');
  const trend = trendOf(request, progress);
  const { samples, r, space, dataset } = trend;

  progress('Fitting');
  let steps = 0;
  const started = performance.now();
  const fitted = fitterFor(trend, settings)(r, { tick: () => progress(`Fitting, step ${steps++}`) });
  const fitMs = performance.now() - started;

  progress('Measuring');
  const { curve, converged, iterations } = fitted;
  const angles = residualAngles(curve, samples, r);
  const squares = Float64Array.from(angles, (own) => dot(own, own));
  const sse = total(squares);
  const mean = frechetMean(samples);
  const r2 = explainedShare(sse, scatterAbout(samples, mean));
  const pose = poseOf(trend, curve);
  const [low, high] = rangeOf(curve);
  const at = settings.at.map((value) => ({
    r: value,
    points: toRows(space.recover(trend.lift(curveAt(curve, value)), pose)),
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
    2 * (fitted.outliers?.indices.length ?? 0) >= r.length &&
      'Half or more of the samples are outliers, so the rest are no consensus. Raise the threshold.',
    !fitted.breaksHelp && 'In cross-validation, no break predicted better than a single geodesic.',
    beyond.length > 0 &&
      `Extrapolated at ${listed(beyond)}: the data runs from ${plain(low)} to ${plain(high)}.`,
  ];
  return {
    ids: dataset.ids,
    r,
    residuals: squares.map(Math.sqrt),
    n: trend.n,
    p: sizeOf(samples).p,
    complex: mean.complex,
    curve,
    pose,
    mean,
    sse,
    energy: settings.alpha * slopeOf(curve, settings) + sse / settings.sigma ** 2,
    r2,
    speed: speedOf(curve),
    converged,
    iterations,
    outliers: outliersOf(trend, fitted, squares),
    at,
    warnings: [...trend.warnings, ...cautions.filter((caution) => caution !== false)],
    fitMs,
  };
}
