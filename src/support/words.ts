import { inDegrees } from './numbers';
/** An integer with thousands separators: "20,000". */
export const formatInteger = (value: number): string => value.toLocaleString('en-US');

/** A count with its noun: "1 specimen", "32 specimens". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatInteger(count)} ${count === 1 ? noun : plural}`;

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(names: readonly string[], maxShown = 8, conjunction = 'and'): string {
  const shown =
    names.length > maxShown
      ? [...names.slice(0, maxShown), `${formatInteger(names.length - maxShown)} more`]
      : names;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** A number to `digits` significant digits, or more if its integer part is longer. */
export function formatNumber(value: number, digits = 3): string {
  const magnitude = Math.abs(value);
  if (magnitude === 0) return '0';
  if (magnitude < 1e-4 || magnitude >= 1e15) return value.toExponential(digits - 1);
  return magnitude >= 10 ** (digits - 1) ? value.toFixed(0) : value.toPrecision(digits);
}

/** As `formatNumber`, without trailing zeros: for values that the user gave. */
export const formatTrimmed = (value: number, digits = 6): string =>
  String(Number(formatNumber(value, digits)));

/** A fraction as a percentage, with one decimal below 10% and between 99% and 100%. */
export function percent(share: number): string {
  const needsDecimal = Math.abs(share) < 0.0995 || (share > 0.99 && share < 0.9995);
  return `${(100 * share).toFixed(needsDecimal ? 1 : 0)}%`;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const degrees = (radians: number, decimals = 1): string => `${inDegrees(radians).toFixed(decimals)}°`;

/** A value with enough decimals to distinguish 30 to 300 steps on a scale of length `span`. */
export const onScale = (value: number, span: number): string =>
  value.toFixed(Math.min(20, Math.max(0, Math.ceil(1.5 - Math.log10(span))))).replace(/^-(?=[0.]*$)/, '');

/** A fraction as a percentage without the % sign, for a table whose caption gives the unit. */
export const inPercent = (share: number | null | undefined): string =>
  typeof share === 'number' ? (100 * share).toFixed(1) : '–';

/** A value on an axis: short, even where it is very large or very small. */
export const tick = (value: number): string =>
  (value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4)
    ? value.toExponential(4).replace(/\.?0*e\+?/, 'e')
    : formatTrimmed(value)
  ).replace(/^-/, '−');

/** Keeps a p-value on one line. */
export const unbroken = (text: string): string => text.replace(/\(p (.) /, '(p\u00A0$1\u00A0');

let collator: Intl.Collator | undefined;

/** Orders names as people do, with s2 before s10. A collator is slow to make, and most workers never need one. */
export const byName = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);
