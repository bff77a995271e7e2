import type { Column } from '../datasets/dataset';
import { isInputError } from '../support/errors';
import { looksLikeTime, timesIn } from './dates';
import { decimalMarkOf, isMissing, looksNumeric, numberIn, type DecimalMark } from './numbers';
import type { ColumnReading } from './reading';
import type { DateOrder, Role } from './roles';

/** Trimmed cells under a header, every row as wide as it. */
export interface Table {
  /** Empty for a column with no name. */
  header: string[];
  rows: string[][];
  /** Each row's number in the file, for messages. */
  lines: number[];
  mark: DecimalMark;
}

export const tableOf = (header: string[], rows: string[][], lines = rows.map((_, k) => k + 1)): Table => ({
  header,
  rows,
  lines,
  mark: decimalMarkOf(rows),
});

/** Numbers the second and later uses of a name. */
export function madeUnique(names: string[]): string[] {
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name} (${use})`)) use++;
    uses.set(name, use);
    return use === 1 ? name : `${name} (${use})`;
  });
}

export const namesAll = (names: string[]): boolean =>
  !names.includes('') && new Set(names).size === names.length;

export const countsUp = (values: ArrayLike<number>): boolean =>
  Number.isInteger(values[0]) && Array.from(values).every((value, k) => value === values[0] + k);

/** "None" and "-" are fair names for a category, so only numbers and dates take them as missing. */
const isNoCategory = (cell: string): boolean => /^(na|nan|n\/a|#n\/a|\?|unknown)$/i.test(cell);

/** A column's cells as names. One specimen may be called NA, but several are missing their names. */
export function namesIn({ rows }: Table, index: number): string[] {
  const cells = rows.map((row) => row[index]);
  return cells.map((cell) =>
    isNoCategory(cell) && cells.indexOf(cell) !== cells.lastIndexOf(cell) ? '' : cell,
  );
}

/** Whether most of what a column gives is numbers, dates, or neither. */
function typeOf(cells: string[]): Role {
  const given = cells.filter((cell) => !isMissing(cell));
  if (2 * given.filter(looksNumeric).length > given.length) return 'number';
  return 2 * given.filter(looksLikeTime).length > given.length ? 'date' : 'category';
}

/** The numbers in some cells, or the first cell that is no number. With `leniently`, such a cell is missing. */
function numbersIn(cells: string[], { lines, mark }: Table, leniently: boolean) {
  const values = new Float64Array(cells.length);
  for (const [k, cell] of cells.entries()) {
    try {
      const value = numberIn(cell, mark);
      if (value === undefined && !leniently)
        return { flaw: `line ${lines[k]} has “${cell}”, which is not a number.` };
      values[k] = value ?? NaN;
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { flaw: `on line ${lines[k]}, ${error.message}` };
    }
  }
  return { values };
}

/** One column as a covariate, in the role that the user stated, or else as its values suggest. Its text stays as typed. */
export function columnOf(table: Table, index: number, stated?: Role, dateOrder?: DateOrder): Column {
  const name = table.header[index] || `column ${index + 1}`;
  const cells = table.rows.map((row) => row[index]);
  const role = stated ?? typeOf(cells);
  const categories: Column = {
    name,
    text:
      role === 'id' || role === 'subject'
        ? namesIn(table, index)
        : cells.map((cell) => (isNoCategory(cell) ? '' : cell)),
    ...(stated && stated !== 'id' && { isSubject: stated === 'subject' }),
  };
  if (role !== 'number' && role !== 'date') return categories;
  const read =
    role === 'number'
      ? numbersIn(cells, table, stated !== undefined)
      : timesIn(
          cells.map((cell) => (isMissing(cell) ? '' : cell)),
          table.lines,
          dateOrder,
        );
  if (!('values' in read) || !read.values) return { ...categories, ...read };
  const { values } = read;
  return { ...categories, ...read, text: cells.map((cell, k) => (Number.isNaN(values[k]) ? '' : cell)) };
}

/** Codes such as 1 and 2 for the sexes: up to six whole numbers below ten, each used twice on average. */
function mayBeCodes({ values }: Column): boolean {
  const given = values?.filter((value) => !Number.isNaN(value)) ?? [];
  const levels = [...new Set(given)];
  return (
    levels.length >= 2 &&
    levels.length <= Math.min(6, given.length / 2) &&
    levels.every((value) => Number.isInteger(value) && value >= 0 && value < 10)
  );
}

/** How a covariate was read from some cells. */
export function readingOf(column: Column, cells = column.text): ColumnReading {
  const { name, text, values, flaw, isSubject } = column;
  if (!values && !flaw) return { name, role: isSubject ? 'subject' : 'category' };
  const role =
    typeOf(text.filter(Boolean).slice(0, 50)) === 'date' ||
    (column.unit === 'years' && /^\d{8}$/.test(text[0]))
      ? 'date'
      : 'number';
  const lost = cells.filter((cell, k) => text[k] === '' && !isMissing(cell));
  const note =
    flaw ??
    (lost.length > 0
      ? `cells that are no number (${lost.length}), such as “${lost[0]}”, are missing.`
      : undefined);
  return { name, role, note, mayBeCodes: (isSubject === undefined && mayBeCodes(column)) || undefined };
}
