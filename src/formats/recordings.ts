import { greatest, groups, range } from 'd3-array';
import { frameWeights, windowsOf } from '../datasets/clips';
import { numberColumn, pickRows, type Column, type Dataset, type Span } from '../datasets/dataset';
import { InputError, Question, within } from '../support/errors';
import { checkLimit } from '../support/limits';
import { total } from '../support/numbers';
import { counted } from '../support/words';
import { withoutCodes } from './codes';
import { joinSheets } from './join';
import { isClock } from './names';
import type { ImportOptions } from './options';
import { atOneRate } from './rates';
import { baseName, stemOf, type Recordings, type Sheet } from './reader';
import { madeUnique } from './table';

/** A table's rows in the order of its clock, if it has one: it may have been sorted by something else. */
function inTimeOrder(columns: Column[]): Column[] {
  const clock = columns.find(
    ({ name, values }) => isClock(name) && values && new Set(values).size === values.length,
  )?.values;
  if (!clock) return columns;
  const order = range(clock.length).toSorted((a, b) => clock[a] - clock[b]);
  return columns.map((column) => pickRows(column, order));
}

/** A value for each frame, as one for each window: numbers by the window's weights, and words by its middle frame. */
function overWindows(column: Column, spans: Span[]): Column {
  const { values } = column;
  if (!values)
    return pickRows(
      column,
      spans.map(({ start, frames }) => start + (frames >> 1)),
    );
  const weights = frameWeights(spans[0].frames);
  const means = spans.map(
    ({ start }) => total(weights.map((weight, k) => weight * values[start + k])) / total(weights),
  );
  return numberColumn(column.name, means, column.unit);
}

/** Videos or signals as a data set of clips: each whole, or cut into windows. */
export function collectRecordings(
  name: string,
  given: Recordings[],
  sheets: Sheet[],
  options: ImportOptions,
): Dataset {
  const { parts, nearest, rate, notes } = atOneRate(given, options.like?.clips?.rate);
  const sizeOf = ({ height, width }: Recordings) =>
    height === 1 ? counted(width, 'channel') : `${width}×${height} pixels`;
  const [usual] = greatest(groups(parts, sizeOf), ([, alike]) => alike.length) ?? [];
  const odd = parts.find((part) => sizeOf(part) !== usual);
  if (odd)
    throw new InputError(
      `${odd.file}: it has ${sizeOf(odd)} where the others have ${usual}. Bring every clip to one size.`,
    );
  for (const { file, footage } of parts) {
    if (
      footage.some(
        (clip) =>
          'pixels' in clip && clip.pixels instanceof Float64Array && !clip.pixels.every(Number.isFinite),
      )
    ) {
      throw new InputError(`${file}: it has missing or infinite values. Fill them in, or cut them out.`);
    }
  }

  const footage = parts.flatMap((part) => part.footage);
  const names = madeUnique(
    parts.flatMap(({ file, footage: clips }) =>
      clips.map((_, k) => (clips.length > 1 ? `${stemOf(file)} ${k + 1}` : stemOf(file))),
    ),
  );
  const [{ height, width }] = parts;
  const byFrame = footage.length === 1 ? sheets.filter(({ columns }) => columns[0].text.length > 1) : [];
  for (const { file, columns } of byFrame) {
    const [rows, frames] = [columns[0].text.length, given[0].footage[0].frames];
    if (rows !== frames)
      throw new InputError(
        `${file}: it has ${counted(rows, 'row')} for ${counted(frames, 'frame')}. With one video, a table needs a row for each frame.`,
      );
  }
  const { window, step } = options;
  if (footage.length === 1 && window === undefined && !options.whole) {
    throw new Question(
      'window',
      `${parts[0].file}: one recording is one sample. Give a window length to cut it into many.`,
    );
  }

  const spans = footage.flatMap(({ frames }, source) =>
    window === undefined
      ? [{ source, start: 0, frames }]
      : within(names[source], () => windowsOf(source, frames, window, step)),
  );
  within(name, () => checkLimit('specimens', spans.length));
  const stacked = parts.length === 1 && footage.length > 1;
  const joined = joinSheets(
    sheets.filter((sheet) => !byFrame.includes(sheet)),
    [],
    stacked ? [] : [names],
    names,
    options,
  );
  const perFrame = byFrame
    .flatMap(({ columns }) => inTimeOrder(columns))
    .map((column) => withoutCodes(nearest[0] ? pickRows(column, nearest[0]) : column));
  const framesOf = ({ start, frames }: Span) => `frames ${start + 1}–${start + frames}`;
  return {
    name: baseName(name),
    kind: 'clips',
    count: spans.length,
    rows: height * width,
    dimensions: 0,
    coordinates: new Float64Array(),
    ids: spans.map((span) =>
      [
        (footage.length > 1 || window === undefined) && names[span.source],
        window !== undefined && framesOf(span),
      ]
        .filter(Boolean)
        .join(', '),
    ),
    covariates: [
      ...joined.columns.map((column) =>
        pickRows(
          column,
          range(spans.length).map((k) => spans[k].source),
        ),
      ),
      ...perFrame.map(({ column }) => overWindows(column, spans)),
    ],
    warnings: [...notes, ...[joined, ...perFrame].flatMap(({ warnings }) => warnings)],
    repairs: [...notes, ...joined.repairs],
    clips: { height, width, footage, spans, windowed: window !== undefined, rate },
  };
}
