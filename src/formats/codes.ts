import { range } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { bounds, evenIndices, percentile } from '../support/numbers';
import type { Batch } from './reader';

/** Values that programs write for every coordinate of a landmark that was not placed. */
const CODES = [-1, 999, -999, 9999, -9999, 99_999];

/** A landmark whose coordinates are all one value, which may be a code. */
interface Suspect {
  coordinates: Float64Array;
  at: number;
}

/** Whether a landmark lies over ten times as far from its usual place in the other specimens as they do. */
function isAstray({ specimens, dimensions }: Batch, { coordinates, at }: Suspect): boolean {
  const point = (from: Float64Array) => Array.from(from.subarray(at, at + dimensions));
  const others = evenIndices(specimens.length, 50)
    .map((i) => specimens[i].coordinates)
    .filter((other) => other.length === coordinates.length && other[at] !== coordinates[at])
    .map(point);
  const usual = range(dimensions).map((axis) =>
    percentile(
      others.map((other) => other[axis]),
      0.5,
    ),
  );
  const away = (position: number[]) => Math.hypot(...position.map((value, axis) => value - usual[axis]));
  return others.length >= 4 && away(point(coordinates)) > 10 * percentile(others.map(away), 0.75);
}

/**
 * Turns missing-value codes into NaN, and returns those it found. Some could be positions. 999 is a code only beyond
 * all other coordinates. −1 is one where positions are hardly ever negative, as in an image, or where it is astray;
 * and in an image so is any small negative value, which is a −1 that was multiplied by a scale.
 */
export function blankCodes(batch: Batch): string[] {
  const { specimens, dimensions, kind } = batch;
  if (kind !== 'landmarks') return [];
  const suspects: Suspect[] = [];
  let [values, negatives, highest] = [0, 0, -Infinity];
  for (const { coordinates } of specimens) {
    for (let at = 0; at < coordinates.length; at += dimensions) {
      const value = coordinates[at];
      if (
        value === coordinates[at + 1] &&
        value === coordinates[at + dimensions - 1] &&
        (value < 0 || CODES.includes(value))
      ) {
        suspects.push({ coordinates, at });
        continue;
      }
      for (let k = at; k < at + dimensions; k++, values++) {
        if (coordinates[k] < 0) negatives++;
        if (coordinates[k] > highest) highest = coordinates[k];
      }
    }
  }
  const inImage = negatives <= 0.05 * values;
  function isCode(suspect: Suspect): boolean {
    const value = suspect.coordinates[suspect.at];
    if (value === -1) return (inImage && highest > 3) || isAstray(batch, suspect);
    if (value === 999) return highest < 999;
    return CODES.includes(value) || (inImage && highest > -50 * value);
  }
  const found = new Set<string>();
  for (const { coordinates, at } of suspects.filter(isCode)) {
    const value = coordinates[at];
    found.add(Math.abs(value) < 999 ? coordinates.subarray(at, at + dimensions).join(' ') : String(value));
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
