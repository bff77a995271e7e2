import { quantile, range } from 'd3-array';

export type Numbers = Float64Array | readonly number[];

export function total(values: Numbers): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

export const average = (values: Numbers): number => total(values) / values.length;

export function bounds(values: Numbers): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

/** The quantile at `share`, which runs from 0 to 1. */
export const percentile = (values: Numbers, share: number): number => quantile(values, share) ?? NaN;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

/** `count` evenly spaced values that end exactly on `from` and `to`. */
export const linspace = (from: number, to: number, count: number): number[] =>
  range(count).map((k) => (k === count - 1 ? to : from + ((to - from) * k) / (count - 1)));

export function pick(values: Numbers, indices: readonly number[]): Float64Array {
  const picked = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) picked[i] = values[indices[i]];
  return picked;
}

export const indicesWhere = (count: number, test: (index: number) => boolean): number[] =>
  range(count).filter(test);

/** The indices of the `count` smallest values that `allowed` admits, smallest first. */
export function indicesOfSmallest(
  values: Numbers,
  count: number,
  allowed: (index: number) => boolean = () => true,
): number[] {
  const best: number[] = [];
  for (let i = 0; i < values.length && count > 0; i++) {
    if ((best.length === count && values[i] >= values[best[count - 1]]) || !allowed(i)) continue;
    let position = best.length;
    while (position > 0 && values[best[position - 1]] > values[i]) position--;
    best.splice(position, 0, i);
    if (best.length > count) best.pop();
  }
  return best;
}

/** Evenly spread indices, at most `most` of them. */
export const evenIndices = (count: number, maxCount: number): number[] =>
  count <= maxCount ? range(count) : linspace(0, count - 1, Math.floor(maxCount)).map(Math.round);

/** Copying this many numbers to a worker or to storage takes a few milliseconds, so the page stays responsive. */
export const CHUNK = 2 ** 19;

/** Where each piece of a long array starts. */
export const chunkStarts = (length: number): number[] => range(0, length, CHUNK);

export const inDegrees = (radians: number): number => (radians * 180) / Math.PI;

export const inRadians = (degrees: number): number => (degrees * Math.PI) / 180;
