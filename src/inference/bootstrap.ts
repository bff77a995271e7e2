import { percentile, type Numbers } from '../support/numbers';
import { randomIndex, type Random } from '../support/random';
import type { Design } from './design';

/** As many subjects as there are, drawn with replacement, each with all its rows. */
export const resampledRows = ({ subjects }: Design, random: Random): number[] =>
  subjects.flatMap(() => subjects[randomIndex(random, subjects.length)]);

/**
 * The basic 95% interval for a speed: twice the estimate minus the quantiles. Noise in many dimensions
 * lengthens every fitted velocity, so the quantiles themselves would all lie above the truth.
 */
export const speedInterval = (estimate: number, resampled: Numbers): [number, number] => [
  Math.max(0, 2 * estimate - percentile(resampled, 0.975)),
  Math.max(0, 2 * estimate - percentile(resampled, 0.025)),
];

/** For each place in the rows of distances, the radius that holds 95% of them. */
export function bandRadii(distances: readonly Float32Array[]): Float64Array {
  const across = new Float64Array(distances.length);
  return Float64Array.from(distances[0], (_, place) => {
    distances.forEach((row, k) => (across[k] = row[place]));
    return percentile(across, 0.95);
  });
}
