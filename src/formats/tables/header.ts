import { greatest, mode, range } from 'd3-array';
import { InputError } from '../../support/errors';
import { isIdName } from '../idNames';
import { decimalMarkOf, isMissing, looksNumeric } from '../numbers';
import type { ReadOptions } from '../options';
import type { Grid } from '../reader';
import type { FileReading } from '../reading';
import { valuesFor } from '../statements';
import { countsUp, namesAll, type Table } from '../table';
import { namedAxes } from './axes';
import { summaryRows } from './summaries';

/** How far down a header is looked for, past titles and notes. */
const TOP_ROWS = 40;

interface Row {
  line: number;
  cells: string[];
  /** The number of cells up to the last that holds anything. */
  extent: number;
}

const isWord = (cell = ''): boolean => !isMissing(cell) && !looksNumeric(cell);

const excerpt = ({ cells }: Row): string => {
  const text = cells.slice(0, 20).filter(Boolean).join(', ');
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
};

/** The columns in which most of these rows' values are numbers. */
const numericColumns = (rows: string[][], width: number): number[] =>
  range(width).filter((k) => {
    const given = rows.map((row) => row[k] ?? '').filter((cell) => !isMissing(cell));
    return 2 * given.filter(looksNumeric).length > given.length;
  });

/** What the rows of data are like, by a sample from below any titles. */
function bodyOf(rows: Row[]) {
  const sample = rows.slice(0, 200);
  const width = mode(sample.map(({ extent }) => extent).toReversed());
  const typical = sample.filter(({ extent }) => extent >= width - 1).map(({ cells }) => cells);
  return { width, numeric: numericColumns(typical.slice(typical.length > 1 ? 1 : 0).slice(-20), width) };
}

type Body = ReturnType<typeof bodyOf>;

/** A heading has words where the data has numbers. Its own numbers are whole, as years are, or count the columns. */
function isHeading({ cells, extent }: Row, { width, numeric }: Body): boolean {
  const numbers = cells.filter(looksNumeric);
  if (extent < width - 1 || !numbers.every((cell) => /^\d+$/.test(cell))) return false;
  // One word before a row of numbers is a specimen's name, though the others' names be numbers.
  const overNumbers = numeric.some((k) => isWord(cells[k]) && (k > 0 || numbers.length < 3));
  if (numeric.length === 0 || overNumbers || isIdName(cells[0])) return true;
  const values = numbers.map(Number);
  const areYears =
    values.length > 1 && values.every((value, k) => value > (values[k - 1] ?? 1800) && value < 2100);
  return (
    (areYears && isWord(cells[0]) && !/\d/.test(cells[0])) ||
    (values.length >= 4 && values[0] <= 1 && countsUp(values))
  );
}

/** The likeliest heading above the data: the widest, then one that names coordinates, then the fullest. None is -1. */
function headerIndex(rows: Row[], body: Body): number {
  const top = rows.slice(0, TOP_ROWS);
  const holdsData = (row: Row) =>
    !isHeading(row, body) &&
    row.extent >= body.width &&
    2 * body.numeric.filter((k) => looksNumeric(row.cells[k])).length > body.numeric.length;
  const firstData = top.findIndex(holdsData);
  const headings = range(top.length).filter((k) => isHeading(top[k], body));
  const above = headings.filter((k) => firstData < 0 || k < firstData);
  // In a narrow table, a line such as “Scale, 0.5” above the header looks like data.
  const candidates = above.length > 0 ? above : headings.filter((k) => !top[k].cells.some(looksNumeric));
  const merit = (k: number) => {
    const { cells, extent } = top[k];
    const named = cells.slice(1, body.width).every(Boolean);
    const words = !cells.some(looksNumeric);
    const likeData = body.numeric.length === 0;
    return (
      8 * Number(extent >= body.width) +
      4 * Number(namedAxes(cells) !== undefined) +
      (likeData ? 0 : 2 * Number(named) + Number(words))
    );
  };
  return (
    greatest(
      candidates.filter((k) => k <= candidates[0] + 3 || body.numeric.length > 0),
      merit,
    ) ?? -1
  );
}

/** Why each row below the header is no data, if it is not. */
function reasonsToSkip(rows: Row[], header: string[], { numeric }: Body): (string | undefined)[] {
  const isHeaderLike = ({ cells }: Row) =>
    numeric.length > 0 &&
    !cells.some(looksNumeric) &&
    ((numeric.length > 2 && 2 * numeric.filter((k) => isWord(cells[k])).length > numeric.length) ||
      (cells[0] === '' && numeric.some((k) => cells[k] === '-' || isWord(cells[k]))) ||
      /^[([]/.test(cells.findLast(Boolean) ?? ''));
  const start = rows.findIndex((row) => !isHeaderLike(row));
  const end = rows.findLastIndex(({ extent }) => extent > 1);
  const footed = rows[end + 1]?.line > rows[end]?.line + 1;
  const names = header.map((name) => name.toLowerCase());
  const lastNumbers = rows.findLastIndex(({ cells }) => cells.some(looksNumeric));
  // “Digitised by, JK” has a word where the data has numbers, and leaves most columns empty.
  const isRemark = ({ cells }: Row) =>
    numeric.length > 4 && cells.filter(Boolean).length <= 3 && numeric.some((k) => k > 0 && isWord(cells[k]));
  return rows.map(({ cells, extent }, k) => {
    if (names.length > 0 && names.every((name, j) => cells[j]?.toLowerCase() === name))
      return 'the header again';
    if (k < start && k < 3) return 'units, or a second header';
    if (end < 0) return undefined;
    if (extent === 1 ? /^(#|```)/.test(cells[0]) : /^#\s/.test(cells[0]) && !cells.some(looksNumeric))
      return 'a comment';
    const isFootnote = k > end && (footed || /:|\s.+\s/.test(cells[0]));
    return isFootnote || (k > lastNumbers && isRemark(rows[k])) ? 'a note below the table' : undefined;
  });
}

/** Under a second header with other columns, the first header would give each value a wrong name. */
function checkOneTable(rows: Row[], header: string[]): void {
  const names = new Set(header.filter(isWord).map((name) => name.toLowerCase()));
  const second = rows.find(
    ({ cells }, k) =>
      !cells.some(looksNumeric) &&
      new Set(cells.map((cell) => cell.toLowerCase()).filter((cell) => names.has(cell))).size > 1 &&
      rows.at(k + 1)?.cells.some(looksNumeric),
  );
  if (second)
    throw new InputError(
      `line ${second.line} starts a second table, with other columns. Put it in a file or sheet by itself.`,
    );
}

/** A grid's header and rows of data. Every other line that holds anything goes into the reading, with the reason. */
export function tableIn(grid: Grid, options: ReadOptions, reading: FileReading): Table {
  const all: Row[] = [];
  grid.cells.forEach((cells, k) => {
    for (let j = 0; j < cells.length; j++) cells[j] = cells[j].trim();
    const extent = cells.findLastIndex((cell) => cell !== '') + 1;
    if (extent > 0) all.push({ line: grid.lines?.[k] ?? k + 1, cells, extent });
  });
  if (all.length === 0) throw new InputError('it is empty.');
  const [stated, kept, dropped] = [options.header, options.keepLine, options.skipLine].map((statements) =>
    valuesFor(statements, grid.file).map(Number),
  );
  const guess = () => all[headerIndex(all, bodyOf(all))]?.line ?? 0;
  const headerLine = stated.at(-1) ?? guess();
  const heading = all.find(({ line }) => line === headerLine);
  const top = all.slice(0, Math.max(12, heading ? all.indexOf(heading) + 3 : 0));
  reading.table = { header: headerLine, top: top.map((row) => ({ line: row.line, text: excerpt(row) })) };
  if (headerLine > 0 && !heading) throw new InputError(`line ${headerLine}, given as its header, is empty.`);

  const skip = (row: Row, reason: string, keepable = true) =>
    reading.skipped.push({
      what: `line ${row.line} (${excerpt(row)})`,
      reason,
      line: keepable ? row.line : undefined,
    });
  for (const row of all) if (row.line < headerLine) skip(row, 'above the header', false);
  const header = heading?.cells.slice(0, heading.extent) ?? [];
  const below = all.filter(({ line }) => line > headerLine);
  const body = below.length > 0 ? bodyOf(below) : { width: 0, numeric: [] };
  const without = (rows: Row[], reasons: (string | undefined)[]) =>
    rows.filter((row, k) => {
      const reason = dropped.includes(row.line)
        ? 'left out as you asked'
        : kept.includes(row.line)
          ? undefined
          : reasons[k];
      if (reason) skip(row, reason);
      return !reason;
    });
  const candidates = without(below, reasonsToSkip(below, header, body));
  checkOneTable(
    candidates.filter(({ line }) => !kept.includes(line)),
    header,
  );
  const data = candidates.map(({ cells }) => cells);
  const shown = decimalMarkOf(data, !grid.commaless);
  const mark = shown === 'unknown' ? (grid.mark ?? 'unknown') : shown;
  const rows = without(candidates, options.clips ? [] : summaryRows({ rows: data, mark }, body.numeric));
  if (rows.length === 0) throw new InputError('it has a header but no rows.');

  // R leaves out the name of the column that holds its row names.
  const hasRowNames =
    heading !== undefined &&
    rows.every(({ cells }) => cells.length === heading.cells.length + 1) &&
    rows.some(({ extent }) => extent > header.length) &&
    namesAll(rows.map(({ cells }) => cells[0]));
  if (hasRowNames) header.unshift('');
  // A spreadsheet pads its header over columns that have no name.
  const width = heading ? Math.max(header.length, heading.cells.length) : body.width;
  for (const { line, cells, extent } of rows) {
    if (extent > width)
      throw new InputError(
        `line ${line} has ${extent} cells, and ${heading ? 'the header names' : 'most lines have'} ${width}.`,
      );
    while (header.length < extent) header.push('');
    while (cells.length < width) cells.push('');
  }
  return { header, rows: rows.map(({ cells }) => cells), lines: rows.map(({ line }) => line), mark };
}
