import Papa from 'papaparse';
import { greatest, mode } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { InputError, isInputError } from '../support/errors';
import { datesIn } from './dates';
import { decimalMarkOf, isMissing, looksNumeric, numberIn, type DecimalMark } from './numbers';

/** Trimmed cells under a header, every row as wide as it. */
export interface Table {
  header: string[];
  rows: string[][];
  /** Each row's number in the file, for messages. */
  lines: number[];
  mark: DecimalMark;
}

/** How far down a header is looked for, past titles and notes. */
const TOP_ROWS = 40;

const extentOf = (row: readonly string[]): number => row.findLastIndex((cell) => cell !== '') + 1;

/** One name over numbers that a decimal comma has cut in two. */
const isOneColumn = ([first, ...rest]: string[][]): boolean =>
  first?.length === 1 && rest.every((row) => row.length <= 2 && row.every(looksNumeric));

/** The one that cuts most lines into the same number of cells. Commas lose a tie, as they also mark decimals. */
function delimiterOf(text: string): string | undefined {
  const scored = ['\t', ';', ',', '|'].map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 1e6), {
      delimiter,
      preview: 2 * TOP_ROWS,
      skipEmptyLines: 'greedy',
    });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const usual = mode(widths);
    const splits = 2 * widths.length >= Math.max(1, data.length) && !(delimiter === ',' && isOneColumn(data));
    return {
      delimiter,
      share: splits ? (widths.length + widths.filter((width) => width === usual).length) / data.length : 0,
    };
  });
  const best = greatest(scored, ({ share }) => share) ?? scored[0];
  return best.share > 0 ? best.delimiter : undefined;
}

/** The header is the first row of words that is as wide as the data, or one short, as R writes it. */
function headerIndex(rows: string[][]): number {
  const top = rows.slice(0, TOP_ROWS);
  const wordsOnly = (row: string[]) => extentOf(row) > 0 && !row.some(looksNumeric);
  const usual = mode(rows.slice(0, 200).map(extentOf).filter(Boolean).toReversed());
  const wideEnough = (least: number) => top.findIndex((row) => wordsOnly(row) && extentOf(row) >= least);
  const full = wideEnough(usual);
  return full >= 0 ? full : wideEnough(usual - 1);
}

export const tableOf = (header: string[], rows: string[][], lines = rows.map((_, k) => k + 1)): Table => ({
  header,
  rows,
  lines,
  mark: decimalMarkOf(rows),
});

/** For rows of numbers with no header, each perhaps after a name, as MorphoJ takes them. */
function madeUpHeader(row: string[]): string[] {
  const named = !looksNumeric(row[0]) && !isMissing(row[0]);
  if (
    extentOf(row) < 2 ||
    !row.slice(1, extentOf(row)).every((cell) => looksNumeric(cell) || isMissing(cell)) ||
    (named && extentOf(row) < 7)
  ) {
    throw new InputError(
      'it has no header. The first row should name the columns, as in id,age,x1,y1,x2,y2.',
    );
  }
  return row.slice(0, extentOf(row)).map((_, k) => (named && k === 0 ? 'id' : `V${named ? k : k + 1}`));
}

const SUMMARY = /^(grand )?(totals?|sum|mean|average|median|sd|st\.? ?dev)\.?:?$/i;

export function tableOfCells(cells: string[][], markIfUnknown: DecimalMark = 'unknown'): Table {
  for (const row of cells) for (let k = 0; k < row.length; k++) row[k] = row[k].trim();
  const first = cells.find((row) => extentOf(row) > 1) ?? cells.find(extentOf);
  if (!first) throw new InputError('it is empty.');
  const at = headerIndex(cells);
  const header = at < 0 ? madeUpHeader(first) : cells[at].slice(0, extentOf(cells[at]));

  const [rows, lines]: [string[][], number[]] = [[], []];
  cells.forEach((row, index) => {
    const repeatsHeader = header.every((name, k) => row[k] === name);
    const note = extentOf(row) === 1 && header.length > 1 && /^(#|```)/.test(row[0]);
    if (index <= at || extentOf(row) === 0 || repeatsHeader || note) return;
    rows.push(row);
    lines.push(index + 1);
  });
  // A spreadsheet's totals at the foot, and its units under the header, are not specimens.
  while (rows.length > 2 && SUMMARY.test(rows[rows.length - 1].find(Boolean) ?? '')) rows.pop();
  const isUnits =
    rows.length > 2 &&
    !rows[0].some(looksNumeric) &&
    rows[1].some(looksNumeric) &&
    (rows[0][0] === '' || /^[([]/.test(rows[0].findLast(Boolean) ?? ''));
  if (isUnits) for (const list of [rows, lines]) list.shift();
  if (rows.length === 0) throw new InputError('it has a header but no rows.');

  const hasRowNames =
    at >= 0 &&
    rows.every((row) => extentOf(row) === header.length + 1 && row.length === cells[at].length + 1);
  if (hasRowNames && new Set(rows.map((row) => row[0])).size === rows.length) header.unshift('');
  rows.forEach((row, k) => {
    if (extentOf(row) > header.length)
      throw new InputError(
        `line ${lines[k]} has ${extentOf(row)} cells, and the header names ${header.length}.`,
      );
    while (row.length < header.length) row.push('');
  });
  const table = tableOf(header, rows, lines);
  return table.mark === 'unknown' ? { ...table, mark: markIfUnknown } : table;
}

export function parseTable(text: string): Table {
  if (text.includes('\0')) throw new InputError('it is not UTF-8 text. Save it as “CSV UTF-8”.');
  const delimiter = delimiterOf(text);
  if (!delimiter)
    return tableOfCells(
      text.split('\n').map((line) =>
        line
          .trim()
          .split(/\s+/)
          .map((cell) => cell.replace(/^"(.*)"$/, '$1')),
      ),
    );
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed)
    throw new InputError(`line ${(unclosed.row ?? 0) + 1} opens a quotation mark that is never closed.`);
  return tableOfCells(data, delimiter === ';' ? ',' : 'unknown');
}

/** One column as a covariate: numbers or dates if every entry is one, and otherwise categories. */
export function columnOf({ header, rows, lines, mark }: Table, index: number): Column {
  const name = header[index] || `column ${index + 1}`;
  const text = rows.map((row) => row[index]);
  const given = text.filter((cell) => !isMissing(cell));
  // "None" and "-" are fair names for a category, so only a column of numbers takes them as missing.
  const categories = {
    name,
    text: text.map((cell) => (/^(na|nan|n\/a|#n\/a|\?|unknown)$/i.test(cell) ? '' : cell)),
  };
  if (2 * given.filter(looksNumeric).length <= given.length) {
    const dates = datesIn(categories.text);
    return dates ? { ...categories, ...dates, unit: 'years' } : categories;
  }
  const values = new Float64Array(text.length);
  for (const [k, cell] of text.entries()) {
    try {
      const value = numberIn(cell, mark);
      if (value === undefined)
        return { ...categories, flaw: `line ${lines[k]} has “${cell}”, which is not a number.` };
      values[k] = value;
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { ...categories, flaw: `on line ${lines[k]}, ${error.message}` };
    }
  }

  return { name, text: text.map((cell, k) => (Number.isNaN(values[k]) ? '' : cell)), values };
}
