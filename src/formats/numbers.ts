import { InputError } from '../support/errors';

/** The mark that a file puts before decimals, as far as its own numbers show. */
export type DecimalMark = '.' | ',' | 'either' | 'unknown';

const MISSING =
  /^(|na|nan|n\/a|#n\/a|null|none|missing|unknown|unk|n\.?d\.?|not (known|recorded|measured|available)|\?|\.|-|–|—)$/i;
const WITH_POINT = /^[+-]?(?=\.?\d)([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(?=,?\d)([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?(e[+-]?\d+)?$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell);

/** Without typographic minus signs, and the spaces or apostrophes that group thousands. */
const bare = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '');

export const looksNumeric = (cell: string): boolean =>
  WITH_POINT.test(cell) ||
  (/\p{N}/u.test(cell) && (WITH_POINT.test(bare(cell)) || WITH_COMMA.test(bare(cell))));

export function decimalMarkOf(rows: Iterable<readonly string[]>, mayHaveCommas = true): DecimalMark {
  let [point, comma] = [false, false];
  for (const row of rows) {
    if (point && !mayHaveCommas) break;
    for (const cell of row) {
      if (!((!point && cell.includes('.')) || (!comma && cell.includes(',')))) continue;
      const [asPoint, asComma] = [WITH_POINT.test(bare(cell)), WITH_COMMA.test(bare(cell))];
      point ||= asPoint && !asComma;
      comma ||= asComma && !asPoint;
    }
  }
  return point && comma ? 'either' : point ? '.' : comma ? ',' : 'unknown';
}

/** A cell's number: NaN if it is marked as missing, and undefined if it is something else. */
export function numberIn(cell: string, mark: DecimalMark): number | undefined {
  if (mark === '.' || mark === 'unknown') {
    const quick = Number(cell);
    // Number() also takes the empty string, and hexadecimal, octal and binary forms.
    if (Number.isFinite(quick) && cell !== '' && !(cell.charCodeAt(1) > 57)) return quick;
  }
  if (isMissing(cell)) return NaN;
  const text = bare(cell);
  const asPoint = WITH_POINT.test(text) ? Number(text.replaceAll(',', '')) : undefined;
  const asComma = WITH_COMMA.test(text) ? Number(text.replaceAll('.', '').replace(',', '.')) : undefined;
  if (asPoint === undefined || asComma === undefined || asPoint === asComma) {
    const value = asPoint ?? asComma;
    return Number.isFinite(value) ? value : undefined;
  }
  if (mark === '.' || (mark === 'unknown' && text.includes('.'))) return asPoint;
  if (mark === ',') return asComma;
  throw new InputError(
    `“${cell}” could be ${asPoint} or ${asComma}. Save the file with decimal points and no thousands separators.`,
  );
}
