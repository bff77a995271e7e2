import { shuffler } from 'd3-array';
import { pick } from '../support/numbers';
import { randomIndex, type Random } from '../support/random';
import type { SamplingDesign } from './design';

/** The covariate dealt to the samples at random. Each subject must have one row. */
export function shuffled({ subjects }: SamplingDesign, r: Float64Array, random: Random): Float64Array {
  const order = subjects.flat();
  const result = new Float64Array(r.length);
  shuffler(random)(pick(r, order)).forEach((value, k) => (result[order[k]] = value));
  return result;
}

/**
 * The covariate of windows turned round in time, which keeps how slowly it changes. Where every shift is tried, `index`
 * says which this is.
 */
export function shifted({ subjects }: SamplingDesign, r: Float64Array, index: number | Random): Float64Array {
  const order = subjects.flat();
  const shift = 1 + (typeof index === 'number' ? index : randomIndex(index, order.length - 1));
  const result = new Float64Array(r.length);
  order.forEach((i, k) => (result[i] = r[order[(k + shift) % order.length]]));
  return result;
}

/** (1 + number at least as good) / (1 + number tried). Costs within rounding of the observed one are ties. */
export function permutationP(observed: number, costs: readonly number[], noise: number): number {
  const asGood = costs.filter((cost) => cost <= observed + 1e-9 * Math.abs(observed) + noise).length;
  return (1 + asGood) / (1 + costs.length);
}
