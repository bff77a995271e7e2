import { within } from '../../support/errors';
import { coordinateIn } from '../coordinates';
import { isClock } from '../names';
import { looksNumeric } from '../numbers';
import type { Recordings } from '../reader';
import { columnOf } from '../table';
import { ignore, type RoledTable } from './geometry';
import { columnsWith } from './ids';

/** A multichannel signal: a row for each moment, and a column for each channel but the clock, which is named so, or comes first and rises evenly. */
export function signalIn(table: RoledTable): Recordings | undefined {
  const { file, header, rows, lines, mark } = table;
  const first = columnOf(table, 0).values ?? [];
  const step = (first[first.length - 1] - first[0]) / (first.length - 1);
  const rises =
    rows.length > 10 &&
    step > 0 &&
    first.every((value, k) => Math.abs(value - first[0] - k * step) < step / 10);
  const stated = columnsWith(table, 'coordinate');
  const free = columnsWith(table, undefined);
  const channels =
    stated.length > 0 ? stated : free.filter((k) => !isClock(header[k]) && !(k === 0 && rises));
  const isNumbers = (k: number) => rows.slice(0, 20).some((row) => looksNumeric(row[k]));
  if (channels.length < 2 || !channels.every(isNumbers)) return undefined;
  for (const k of channels) table.roles[k] = 'coordinate';
  ignore(table, free, stated.length > 0 ? 'not a channel' : 'the clock');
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
