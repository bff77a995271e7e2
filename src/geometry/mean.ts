import { genericMatrix, leadingBasis } from '../linalg/eigen';
import { norm, scaled, shapedLike, blockSize, zerosLike, type Matrix } from '../linalg/matrix';
import { minimize } from '../linalg/minimize';
import { projectOut, times, transposeTimes } from '../linalg/products';
import { polar } from '../linalg/svd';
import { total } from '../support/numbers';
import { squaredDistance } from './angles';
import { exp } from './geodesic';
import { Overlap, OVERLAP_NOISE } from './overlap';
import { hasLargeResiduals, mapSamples, LARGE_RESIDUAL_TOLERANCE, type Samples } from './samples';

/**
 * An approximation to the extrinsic mean, the span of the top p eigenvectors of ΣYᵢYᵢᵀ. For concentrated samples a
 * few steps of block power iteration are enough; dispersed samples need the full decomposition.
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
function frechetObjective(samples: Samples, point: Matrix) {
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
  const meanLog = scaled(projectOut(point, times(stack, factors)), 1 / count);
  return { point, meanLog, value: sum / (2 * count), gradient: scaled(meanLog, -1).data };
}

/** The Fréchet (Karcher) mean: the point with the least sum of squared distances to the samples. */
export function frechetMean(samples: Samples): Matrix {
  const evaluateStep = (from: Matrix, step: Matrix) => frechetObjective(samples, polar(exp(from, step)));
  let state = frechetObjective(samples, extrinsicMean(samples));
  // Dispersed samples have many local minima. The mean is defined as the one that gradient descent with unit steps
  // reaches from the exact extrinsic mean.
  const dispersed = state.value / blockSize(samples.stack) > 0.1;
  if (dispersed) state = frechetObjective(samples, leadingBasis(samples.stack, samples.p));
  const largeResiduals = hasLargeResiduals(samples, 2 * samples.count * state.value);
  for (let step = 0; dispersed && !largeResiduals && step < 500 && norm(state.meanLog) > 1e-5; step++)
    state = evaluateStep(state.point, state.meanLog);
  return minimize(
    state,
    { move: ({ point }, step) => evaluateStep(point, shapedLike(point, step)) },
    {
      tolerance: largeResiduals ? LARGE_RESIDUAL_TOLERANCE : 1e-24,
      noise: samples.p * OVERLAP_NOISE,
      maxIterations: 200,
    },
  ).state.point;
}

/** Σd²(point, Yᵢ) */
export const sumSquaredDistances = (samples: Samples, point: Matrix): number =>
  total(mapSamples(samples, (sample) => squaredDistance(point, sample)));

/** R² = 1 − SSE / SST, or null for samples that differ by no more than rounding. */
export const rSquared = (sse: number, sst: number): number | null => (sst > 1e-24 ? 1 - sse / sst : null);
