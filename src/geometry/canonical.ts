import { range } from 'd3-array';
import { genericMatrix } from '../linalg/eigen';
import { shapedLike } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import { polar } from '../linalg/svd';
import type { Numbers } from '../support/numbers';
import { alignedTo } from './geodesic';
import { generateSamples, sampleAt, type Samples } from './samples';

/**
 * The samples' indices by ascending `r`, with ties broken by ‖Yᵢᵀg‖² for a fixed vector g. Seeded random choices
 * draw from this order, so they pick the same samples however the file was sorted and whatever bases it used.
 */
export function canonicalOrder(samples: Samples, r?: Numbers): number[] {
  const { stack, p, count } = samples;
  const projections = transposeTimes(stack, genericMatrix(stack.rows, 1, false)).data;
  const key = new Float64Array(count);
  for (let k = 0; k < projections.length; k++) key[Math.floor(k / p)] += projections[k] ** 2;
  return range(count).toSorted((a, b) => (r ? r[a] - r[b] : 0) || key[a] - key[b]);
}

const GRID = 2 ** 24;

/**
 * The samples in canonical order, each in a canonical basis and rounded to about seven decimals. A long
 * optimization with many local minima amplifies rounding error, so its result is reproducible only from identical
 * input.
 */
export function canonicalForm(given: Samples, r?: Numbers): { samples: Samples; order: number[] } {
  const order = canonicalOrder(given, r);
  const reference = genericMatrix(given.stack.rows, given.p, given.stack.complex);
  const samples = generateSamples(given.count, (k) => {
    const basis = alignedTo(sampleAt(given, order[k]), reference);
    return polar(
      shapedLike(
        basis,
        basis.data.map((value) => Math.round(value * GRID) / GRID),
      ),
    );
  });
  return { samples, order };
}
