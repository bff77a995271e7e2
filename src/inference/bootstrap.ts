import { percentile } from '../support/numbers';
import { randomIndex, type Random } from '../support/random';
import { overlap, type SamplingDesign } from './design';

/** As many subjects as there are, drawn with replacement, each with all its rows. Windows are drawn in blocks. */
export function resampledRows({ subjects, windows }: SamplingDesign, random: Random): number[] {
  const count = subjects.length;
  // A block is as long as a run of windows that overlap its first, and wraps round at the end.
  const block = windows
    ? Math.max(
        Math.round(Math.cbrt(count)),
        subjects.filter(([i]) => overlap(windows, subjects[0][0], i)).length,
      )
    : 1;
  let first = 0;
  return subjects.flatMap((_, k) => {
    if (k % block === 0) first = randomIndex(random, count);
    return subjects[(first + (k % block)) % count];
  });
}

/** For each place in the rows of distances, the radius that holds 95% of them. */
export function bandRadii(distances: readonly Float32Array[]): Float64Array {
  const across = new Float64Array(distances.length);
  return Float64Array.from(distances[0], (_, place) => {
    distances.forEach((row, k) => (across[k] = row[place]));
    return percentile(across, 0.95);
  });
}
