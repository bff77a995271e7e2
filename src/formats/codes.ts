import { bounds } from '../support/numbers';
import type { Batch } from './reader';

/** Values that programs write for every coordinate of a landmark that was not placed. */
const CODES = [-1, 999, -999, 9999, -9999, 99_999];

/**
 * Turns missing-value codes into NaN, and returns those it found. Two could be positions: −1 is a code only
 * among coordinates that are otherwise not negative, and 999 only beyond all the others.
 */
export function blankCodes({ specimens, dimensions, kind }: Batch): string[] {
  if (kind !== 'landmarks') return [];
  const coded: { coordinates: Float64Array; at: number }[] = [];
  let [values, negatives, highest] = [0, 0, -Infinity];
  for (const { coordinates } of specimens) {
    for (let at = 0; at < coordinates.length; at += dimensions) {
      const value = coordinates[at];
      if (
        value === coordinates[at + 1] &&
        value === coordinates[at + dimensions - 1] &&
        CODES.includes(value)
      ) {
        coded.push({ coordinates, at });
        continue;
      }
      for (let k = at; k < at + dimensions; k++, values++) {
        if (coordinates[k] < 0) negatives++;
        if (coordinates[k] > highest) highest = coordinates[k];
      }
    }
  }
  const isCode = (value: number) =>
    value === -1 ? negatives <= 0.01 * values && highest > 3 : value !== 999 || highest < 999;
  const found = new Set<string>();
  for (const { coordinates, at } of coded) {
    if (!isCode(coordinates[at])) continue;
    found.add(
      coordinates[at] === -1 ? coordinates.subarray(at, at + dimensions).join(' ') : String(coordinates[at]),
    );
    coordinates.fill(NaN, at, at + dimensions);
  }
  return [...found];
}

/** In a covariate, a run of nines is a code for a missing value if it lies over five ranges from all the rest. */
export function blankFarCodes(values: Float64Array): void {
  const isNines = (value: number) => value === -99 || (value !== -1 && CODES.includes(value));
  const [low, high] = bounds(values.filter((value) => !isNines(value)));
  if (!(high > low)) return;
  const reach = 5 * (high - low);
  values.forEach((value, k) => {
    if (isNines(value) && (value < low - reach || value > high + reach)) values[k] = NaN;
  });
}
