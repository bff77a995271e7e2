import { genericMatrix, leadingBasis } from '../linalg/eigen';
import { norm, scaled, shapedLike, width, zerosLike, type Matrix } from '../linalg/matrix';
import { minimize } from '../linalg/minimize';
import { projectOut, times, transposeTimes } from '../linalg/products';
import { polar } from '../linalg/svd';
import { total } from '../support/numbers';
import { squaredDistance } from './angles';
import { exp } from './geodesic';
import { Overlap, OVERLAP_NOISE } from './overlap';
import { hasLargeResiduals, mapSamples, LARGE_RESIDUAL_TOLERANCE, type Samples } from './samples';

/**
 * Near the top p eigenvectors of ΣYᵢYᵢᵀ. Block power steps get there at once for samples that cluster;
 * scattered ones need the full decomposition.
 */
export function extrinsicMean({ stack, p }: Samples): Matrix {
  let mean = genericMatrix(stack.rows, p, stack.complex);
  for (let step = 0; step < 4; step++) {
    const next = polar(times(stack, transposeTimes(stack, mean)));
    if (step > 0 && norm(projectOut(mean, next)) < 0.1) return next;
    mean = next;
  }
  return leadingBasis(stack, p);
}

/** Half the mean squared distance from `point` to the samples, and its gradient, −mean log(Yᵢ). */
function spreadAbout(samples: Samples, point: Matrix) {
  const { stack, p, count } = samples;
  const overlaps = transposeTimes(stack, point);
  const factors = zerosLike(overlaps);
  const overlap = new Overlap(p, stack.complex);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    sum += overlap.load(overlaps, i).measure();
    for (let j = 0; j < p; j++) {
      for (let a = 0; a < p; a++) factors.data[i * p + a + j * factors.rows] = overlap.factor[a + j * p];
    }
  }
  const pull = scaled(projectOut(point, times(stack, factors)), 1 / count);
  return { point, pull, value: sum / (2 * count), gradient: scaled(pull, -1).data };
}

/** The point with the least summed squared distance to the samples. */
export function frechetMean(samples: Samples): Matrix {
  const moved = (from: Matrix, step: Matrix) => spreadAbout(samples, polar(exp(from, step)));
  let state = spreadAbout(samples, extrinsicMean(samples));
  // Scattered samples have many local means. Plain steps from the exact eigenvectors define which is meant.
  const scattered = state.value / width(samples.stack) > 0.1;
  if (scattered) state = spreadAbout(samples, leadingBasis(samples.stack, samples.p));
  const rugged = hasLargeResiduals(samples, 2 * samples.count * state.value);
  for (let step = 0; scattered && !rugged && step < 500 && norm(state.pull) > 1e-5; step++)
    state = moved(state.point, state.pull);
  return minimize(
    state,
    { move: ({ point }, step) => moved(point, shapedLike(point, step)) },
    {
      tolerance: rugged ? LARGE_RESIDUAL_TOLERANCE : 1e-24,
      noise: samples.p * OVERLAP_NOISE,
      maxIterations: 200,
    },
  ).state.point;
}

/** Σd²(point, Yᵢ) */
export const sumSquaredDistances = (samples: Samples, point: Matrix): number =>
  total(mapSamples(samples, (sample) => squaredDistance(point, sample)));

/** 1 − residual / scatter, or null for samples that differ by no more than rounding. */
export const rSquared = (residual: number, scatter: number): number | null =>
  scatter > 1e-24 ? 1 - residual / scatter : null;
