import { shuffler } from 'd3-array';
import { average, bounds, pick } from '../support/numbers';
import { randomIndex, type Random } from '../support/random';
import { hasRepeats, type SamplingDesign } from './design';

/** A way to rearrange the covariate that changes nothing if there is no trend. */
export interface Shuffle {
  name: 'samples' | 'within subjects' | 'between subjects' | 'shifts in time';
  /** How many there are, where they are few enough to count. Each index below it then draws a different one. */
  distinct?: number;
  draw(random: Random, index: number, of: number): Float64Array;
}

const varies = (values: Float64Array | number[], scale: number): boolean => {
  const [low, high] = bounds(values);
  return high - low > 1e-12 * scale;
};

/** At most this many orders of some values differ. */
const ordersOf = (values: Float64Array): number =>
  new Set(values).size > 1 ? values.reduce((count, _, k) => count * (k + 1), 1) : 1;

/**
 * The shuffles that the design allows. With repeated subjects there are two: visits within each subject, and
 * the subjects' mean covariates, each visit keeping its offset. The first alone would miss a strong trend in
 * a cohort that was seen twice, a year apart.
 */
export function shufflesOf(design: SamplingDesign, r: Float64Array): Shuffle[] {
  const { subjects } = design;
  const [low, high] = bounds(r);
  const own = subjects.map((rows) => pick(r, rows));
  const means = own.map(average);
  const rearranged = (valuesOf: (subject: number) => Float64Array) => {
    const shuffled = new Float64Array(r.length);
    subjects.forEach((rows, k) => valuesOf(k).forEach((value, visit) => (shuffled[rows[visit]] = value)));
    return shuffled;
  };

  if (design.windows) {
    // Turning the covariate round in time keeps how slowly it changes, which shuffling would destroy.
    const distinct = subjects.length - 1;
    const draw = (random: Random, index: number, of: number) => {
      const shift = 1 + (of < distinct ? randomIndex(random, distinct) : index);
      return rearranged((k) => own[(k + shift) % subjects.length]);
    };
    return [{ name: 'shifts in time', distinct, draw }];
  }

  const shuffles: Shuffle[] = [];
  // With under 40 orders of the visits that test could never reach 0.025, and would only double the other's p.
  const orders = own.reduce((count, values) => count * ordersOf(values), 1);
  if (own.some((values) => varies(values, high - low)) && (orders >= 40 || !varies(means, high - low))) {
    shuffles.push({
      name: 'within subjects',
      draw: (random) => rearranged((k) => shuffler(random)(own[k].slice())),
    });
  }
  if (varies(means, high - low)) {
    shuffles.push({
      name: hasRepeats(design) ? 'between subjects' : 'samples',
      draw(random) {
        const dealt = shuffler(random)(means.slice());
        const shuffled = new Float64Array(r.length);
        subjects.forEach((rows, k) => {
          for (const i of rows) shuffled[i] = dealt[k] + (r[i] - means[k]);
        });
        return shuffled;
      },
    });
  }
  return shuffles;
}

/** (1 + number at least as good) / (1 + number tried). Costs within rounding of the observed one are ties. */
export function permutationP(observed: number, costs: readonly number[], noise: number): number {
  const asGood = costs.filter((cost) => cost <= observed + 1e-9 * Math.abs(observed) + noise).length;
  return (1 + asGood) / (1 + costs.length);
}

/** Bonferroni: of two tests, twice the smaller p. */
export const combinedP = (ps: readonly number[]): number => Math.min(1, ps.length * Math.min(...ps));
