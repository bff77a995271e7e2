import type { Column } from '../datasets/dataset';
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

const isNines = (value: number): boolean => value === -99 || (value !== -1 && CODES.includes(value));

/**
 * In a covariate, a run of nines is missing if it is the only negative, or lies over five ranges from the rest.
 * Nearer than that but still outside them, it is kept, with a warning.
 */
export function withoutCodes(column: Column): { column: Column; warnings: string[] } {
  const { name, text, values = new Float64Array() } = column;
  const [low, high] = bounds(values.filter((value) => !isNines(value)));
  const suspects = [...new Set(values.filter((value) => isNines(value) && (value < low || value > high)))];
  if (!(high > low) || suspects.length === 0 || /(id|subject)$/i.test(name)) return { column, warnings: [] };
  const reach = 5 * (high - low);
  const codes = suspects.filter(
    (value) => (value < 0 && low >= 0) || value < low - reach || value > high + reach,
  );
  return {
    column: {
      ...column,
      values: values.map((value) => (codes.includes(value) ? NaN : value)),
      text: text.map((cell, k) => (codes.includes(values[k]) ? '' : cell)),
    },
    warnings: suspects.map((value) =>
      codes.includes(value)
        ? `In ${name}, ${value} was read as missing.`
        : `In ${name}, ${value} was read as a number. If it means missing, leave those cells empty.`,
    ),
  };
}
