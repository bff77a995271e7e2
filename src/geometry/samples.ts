import { range } from 'd3-array';
import { genericMatrix } from '../linalg/eigen';
import { columns, sideBySide, width, zeros, type Matrix } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import type { Numbers } from '../support/numbers';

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
 * The samples' indices by ascending `r`, with ties settled by where the samples lie. Seeded choices draw from
 * this order, so they pick the same samples however the file was sorted and whatever bases it used.
 */
export function canonicalOrder(samples: Samples, r?: Numbers): number[] {
  const { stack, p, count } = samples;
  const shadow = transposeTimes(stack, genericMatrix(stack.rows, 1, false)).data;
  const key = new Float64Array(count);
  for (let k = 0; k < shadow.length; k++) key[Math.floor(k / p)] += shadow[k] ** 2;
  return range(count).toSorted((a, b) => (r ? r[a] - r[b] : 0) || key[a] - key[b]);
}
