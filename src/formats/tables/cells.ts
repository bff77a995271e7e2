import { greatest, mode } from 'd3-array';
import Papa from 'papaparse';
import { InputError } from '../../support/errors';
import { looksNumeric } from '../numbers';
import { checkNotUtf16, type Grid, type InputFile, type Reader } from '../reader';

/** How many lines are looked at to find the delimiter. */
const SAMPLE = 80;

/** One name over numbers that a decimal comma has cut in two. */
const isOneColumn = ([first, ...rest]: string[][]): boolean =>
  first?.length === 1 && rest.every((row) => row.length <= 2 && row.every(looksNumeric));

/** The one that cuts most lines into the same number of cells. Commas lose a tie, as they also mark decimals. */
function delimiterOf(text: string): string | undefined {
  // R's write.table puts spaces between quoted names, which may hold anything.
  if (/^"[^"\n]*"( "[^"\n]*")+\n/.test(text)) return undefined;
  const scored = ['\t', ';', ',', '|'].map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 1e6), {
      delimiter,
      preview: SAMPLE,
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

/** Cells between spaces. Quotation marks keep spaces in a cell, and R escapes a mark within them by a backslash. */
const spacedCells = (line: string): string[] =>
  line.includes('"')
    ? Array.from(
        line.matchAll(/"((?:[^"\\]|\\.|"")*)"(?!\S)|\S+/g),
        ([bare, quoted]) => quoted?.replace(/\\"|""/g, '"') ?? bare,
      )
    : line.trim().split(/\s+/);

function strictText(file: InputFile): string {
  checkNotUtf16(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(file.bytes);
  } catch {
    throw new InputError('it is not UTF-8 text. Save it as “CSV UTF-8”.');
  }
}

/** Each row's first line. It refuses a quoted cell that has run on over what look like whole rows. */
function linesOfRows(rows: string[][], delimiter: string): number[] {
  let next = 1;
  return rows.map((row) => {
    const line = next++;
    for (const cell of row) {
      if (!cell.includes('\n')) continue;
      next += cell.split('\n').length - 1;
      if (cell.split(delimiter).length >= Math.max(row.length, 3))
        throw new InputError(`line ${line} opens a quotation mark that runs on over the next rows.`);
    }
    return line;
  });
}

function gridOf(file: InputFile): Grid {
  const text = strictText(file).split('\x1a', 1)[0].replace(/\r\n?/g, '\n');
  const delimiter = delimiterOf(text);
  if (!delimiter) return { file: file.name, cells: text.split('\n').map(spacedCells) };
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const stray = errors.find(({ type }) => type === 'Quotes');
  if (stray) {
    const line = text.slice(0, stray.index).split('\n').length;
    throw new InputError(
      stray.code === 'MissingQuotes'
        ? `line ${line} opens a quotation mark that is never closed.`
        : `line ${line} has a quotation mark that does not enclose its whole cell. Remove it, or double it within a quoted cell.`,
    );
  }
  const lines = text.includes('"') ? linesOfRows(data, delimiter) : undefined;
  const commaless = delimiter === ',' ? !lines : !text.includes(',');
  return { file: file.name, cells: data, lines, commaless, mark: delimiter === ';' ? ',' : undefined };
}

export const csv: Reader = { extensions: ['.csv', '.tsv', '.txt'], read: gridOf };
