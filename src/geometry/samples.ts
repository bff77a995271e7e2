import { range } from 'd3-array';
import { columns, sideBySide, width, zeros, type Matrix } from '../linalg/matrix';

/** Points of one Grassmannian: their n×p bases side by side, so that one product sweeps them all. */
export interface Samples {
  readonly stack: Matrix;
  /** Columns of the stack for each sample: twice the complex p of a complex space. */
  readonly p: number;
  readonly count: number;
}

export const stacked = (stack: Matrix, p: number): Samples => ({ stack, p, count: stack.cols / p });

export const samplesOf = (points: readonly Matrix[]): Samples => stacked(sideBySide(points), points[0].cols);

export const sampleAt = ({ stack, p }: Samples, index: number): Matrix => columns(stack, index * p, p);

export const mapSamples = <T>(samples: Samples, map: (point: Matrix, index: number) => T): T[] =>
  range(samples.count).map((index) => map(sampleAt(samples, index), index));

/** The samples that `pointAt` makes, holding no more than one of them twice. */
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
  n: stack.rows / width(stack),
  p: p / width(stack),
});

/**
 * Whether a sum of squared angles means many of over 45°, as between videos. They make a landscape of countless
 * shallow minima, where the last digits of one take most of the time and mean nothing.
 */
export const hasLargeResiduals = ({ count, p }: Samples, squares: number): boolean =>
  p > 4 && squares > count * p * (Math.PI / 4) ** 2;

export const LARGE_RESIDUAL_TOLERANCE = 1e-6;
