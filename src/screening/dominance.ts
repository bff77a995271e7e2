import { variance } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { bounds, indicesOfSmallest, percentile, pick } from '../support/numbers';
import { listed, formatTrimmed } from '../support/words';

/**
 * Names up to three values so far from the rest that they would decide a fit along the column: over twice the
 * others' range beyond them, and holding over a fifth of the column's sum of squares.
 */
export function dominanceWarning({ name, values, text }: Column, rows: number[], ids: string[]): string[] {
  if (!values || rows.length < 8) return [];
  const given = pick(values, rows);
  const middle = percentile(given, 0.5);
  const farthest = indicesOfSmallest(
    given.map((value) => -Math.abs(value - middle)),
    Math.min(3, Math.ceil(rows.length / 12)),
  );
  for (let count = farthest.length; count > 0; count--) {
    const far = farthest.slice(0, count);
    const rest = given.filter((_, k) => !far.includes(k));
    const [low, high] = bounds(rest);
    const apart = far.every((k) => Math.max(given[k] - high, low - given[k]) > 2 * (high - low));
    const squares = (some: Float64Array) => (variance(some) ?? 0) * (some.length - 1);
    if (!apart || low === high || squares(rest) > 0.8 * squares(given)) continue;
    const which = listed(far.map((k) => `${text[rows[k]]} for ${ids[rows[k]]}`));
    return [
      `In ${name}, ${which} would dominate the fit: the others run from ${formatTrimmed(low)} to ${formatTrimmed(high)}. Check for a typing error.`,
    ];
  }
  return [];
}
