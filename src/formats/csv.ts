import { range } from 'd3-array';
import { within } from '../support/errors';
import { coordinateIn } from './coordinates';
import { longBatch } from './long';
import { looksNumeric } from './numbers';
import { textOf, type Part, type Reader, type ReadOptions, type Recordings } from './reader';
import { columnOf, parseTable, type Table } from './table';
import { wideBatch } from './wide';

/** A multichannel signal: a row for each moment, and a column for each channel but the clock. */
function signalIn(file: string, { header, rows, lines, mark }: Table): Recordings | undefined {
  const channels = range(header.length).filter(
    (k) => !/^(|t|time|frame|index|sample|seconds?)(\s*[([].*)?$/i.test(header[k]),
  );
  if (channels.length < 2 || !channels.every((k) => looksNumeric(rows[0][k]))) return undefined;
  const pixels = new Float64Array(rows.length * channels.length);
  rows.forEach((row, moment) =>
    within(
      () => `line ${lines[moment]}`,
      () =>
        channels.forEach(
          (column, k) => (pixels[moment * channels.length + k] = coordinateIn(row[column], mark)),
        ),
    ),
  );
  return { file, height: 1, width: channels.length, footage: [{ frames: rows.length, pixels }] };
}

/** Specimens if the header names coordinates, and otherwise a table of covariates. */
export function partOfTable(file: string, table: Table, options: ReadOptions): Part {
  const found = options.clips
    ? signalIn(file, table)
    : (wideBatch(file, table, options) ?? longBatch(file, table));
  return found ?? { file, columns: table.header.map((_, k) => columnOf(table, k)) };
}

export const csv: Reader = {
  extensions: ['.csv', '.tsv', '.txt'],
  read: (file, options) => partOfTable(file.name, parseTable(textOf(file)), options),
};
