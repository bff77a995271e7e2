import { range } from 'd3-array';
import { columns, hstack, blockSize, zeros, type Matrix } from '../linalg/matrix';

/** Points of one Grassmannian. Their n×p bases are stored side by side, so that one matrix product covers them all. */
export interface Samples {
  readonly stack: Matrix;
  /** Columns of the stack for each sample: twice the complex p of a complex space. */
  readonly p: number;
  readonly count: number;
}

export const stacked = (stack: Matrix, p: number): Samples => ({ stack, p, count: stack.cols / p });

export const samplesOf = (points: readonly Matrix[]): Samples => stacked(hstack(points), points[0].cols);

export const sampleAt = ({ stack, p }: Samples, index: number): Matrix => columns(stack, index * p, p);

export const mapSamples = <T>(samples: Samples, map: (point: Matrix, index: number) => T): T[] =>
  range(samples.count).map((index) => map(sampleAt(samples, index), index));

/** Builds samples from `pointAt`, copying each into the stack as it is made so that no list of them is kept. */
export function generateSamples(count: number, pointAt: (index: number) => Matrix): Samples {
  const first = pointAt(0);
  const stack = zeros(first.rows, first.cols * count, first.complex);
  for (let i = 0; i < count; i++) stack.data.set((i === 0 ? first : pointAt(i)).data, i * first.data.length);
  return stacked(stack, first.cols);
}

export const subset = (samples: Samples, indices: readonly number[]): Samples =>
  generateSamples(indices.length, (k) => sampleAt(samples, indices[k]));

/** The n and p of G(p,n), over the samples' own field. */
export const sizeOf = ({ stack, p }: Samples): { n: number; p: number } => ({
  n: stack.rows / blockSize(stack),
  p: p / blockSize(stack),
});

/**
 * Whether p > 4 and the root mean square principal angle exceeds 45°, as it does between videos. The loss then has
 * very many shallow local minima, and converging tightly to one of them is slow and gains nothing.
 */
export const hasLargeResiduals = ({ count, p }: Samples, squares: number): boolean =>
  p > 4 && squares > count * p * (Math.PI / 4) ** 2;

/** The relative tolerance at which a solver stops when `hasLargeResiduals` holds. */
export const LARGE_RESIDUAL_TOLERANCE = 1e-6;
