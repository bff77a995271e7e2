import { range } from 'd3-array';
import { within } from '../support/errors';
import { coordinateIn } from './coordinates';
import { longBatch } from './long';
import { isClock } from './names';
import { looksNumeric } from './numbers';
import type { ReadOptions } from './options';
import { textOf, type Part, type Reader, type Recordings } from './reader';
import { columnOf, parseTable, type Table } from './table';
import { wideBatch } from './wide';

/** A multichannel signal: a row for each moment, and a column for each channel but the clock, which is named so, or comes first and rises evenly. */
function signalIn(file: string, table: Table): Recordings | undefined {
  const { header, rows, lines, mark } = table;
  const first = columnOf(table, 0).values ?? [];
  const step = (first[first.length - 1] - first[0]) / (first.length - 1);
  const rises =
    rows.length > 10 &&
    step > 0 &&
    first.every((value, k) => Math.abs(value - first[0] - k * step) < step / 10);
  const channels = range(header.length).filter(
    (k) => header[k] !== '' && !isClock(header[k]) && !(k === 0 && rises),
  );
  const isNumbers = (k: number) => rows.slice(0, 20).some((row) => looksNumeric(row[k]));
  if (channels.length < 2 || !channels.every(isNumbers)) return undefined;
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
    : (wideBatch(file, table, options) ?? longBatch(file, table, options));
  return found ?? { file, columns: table.header.map((_, k) => columnOf(table, k)) };
}

export const csv: Reader = {
  extensions: ['.csv', '.tsv', '.txt'],
  read: (file, options) => partOfTable(file.name, parseTable(textOf(file)), options),
};
