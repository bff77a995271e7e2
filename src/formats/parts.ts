import { groups, range, sum } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { attempt, InputError, isInputError, Question, withContext } from '../support/errors';
import type { Progress } from '../support/progress';
import { listed } from '../support/words';
import { nameListsOf } from './collect';
import { checkNotDerived } from './derived';
import { isLandmarkName } from './idNames';
import { keptPart } from './kept';
import { namesSpecimens } from './match';
import { endsIn, isProject, isVideo } from './names';
import { looksNumeric } from './numbers';
import type { ReadOptions } from './options';
import {
  decoded,
  isBatch,
  isRecordings,
  isSheet,
  type Grid,
  type InputFile,
  type Part,
  type Reader,
} from './reader';
import { EXTENSIONS, READERS } from './readers';
import { fileReading, SHOWN_ROWS, TAKEN_OUT, type FileReading, type Reading } from './reading';
import type { Layout } from './roles';
import { covers, statedLayout, statedRoles } from './statements';
import { columnOf, readingOf, tableOf, type Table } from './table';
import { csv } from './tables/cells';
import { tableIn } from './tables/header';
import { interpret } from './tables/interpret';
import { video } from './video';

function readerFor(file: InputFile): Reader {
  const name = file.name.toLowerCase();
  const start = name.endsWith('.txt') ? decoded({ ...file, bytes: file.bytes.subarray(0, 4096) }) : '';
  const reader = READERS.find(
    ({ extensions, signature }) => signature?.test(start) || endsIn(name, extensions),
  );
  if (reader) return reader;
  if (isProject(name)) throw new InputError('a project is whole, and is opened with no other file.');
  if (isVideo(name)) return video;
  throw new InputError(
    `this kind of file cannot be read. The kinds that can are ${listed([...EXTENSIONS, '.zip'], 30)}.`,
  );
}

/** A file or sheet, with what it holds or why it could not be read. */
interface Entry {
  reading: FileReading;
  part?: Part | undefined;
  error?: InputError | undefined;
  grid?: Grid;
  table?: Table;
  /** Whether it is plain text that is mostly words. */
  wordy?: boolean;
}

export const isSkipped = ({ skip = [] }: ReadOptions, name: string): boolean =>
  skip.some((scope) => covers(scope, name));

function isWordy({ name, bytes }: InputFile): boolean {
  const words = new TextDecoder()
    .decode(bytes.subarray(0, 4096))
    .replaceAll('\0', '')
    .split(/[\s,;"]+/)
    .filter(Boolean);
  return endsIn(name, ['.txt']) && 3 * words.filter(looksNumeric).length <= words.length;
}

/** Runs one step of reading an entry, and keeps an input error for later, so that the other files are still read. */
function readInto(entry: Entry, work: () => Part): void {
  try {
    Object.assign(entry, { part: work(), error: undefined });
  } catch (error) {
    if (!isInputError(error)) throw error;
    Object.assign(entry, { part: undefined, error });
  }
}

/** The columns that a file of landmarks has of its own, in the roles that the user stated. */
function withRoles(columns: Column[], options: ReadOptions, reading: FileReading): Column[] {
  const stated = statedRoles(
    options,
    reading.name,
    columns.map(({ name }) => name),
  );
  const read = columns.map((column, k) => {
    const [role, { name, text }] = [stated[k], column];
    if (role === 'ignored') return undefined;
    if (!role && !(options.dateOrder && column.flaw)) return column;
    return columnOf(
      tableOf(
        [name],
        text.map((cell) => [cell]),
      ),
      0,
      role,
      options.dateOrder,
    );
  });
  reading.columns = read.map((column, k) =>
    column ? readingOf(column, columns[k].text) : { name: columns[k].name, role: 'ignored' },
  );
  reading.rows = range(Math.min(SHOWN_ROWS, columns.at(0)?.text.length ?? 0)).map((i) => ({
    cells: columns.map(({ text }) => text[i]),
  }));
  return read.filter((column) => column !== undefined);
}

async function entriesOf(file: InputFile, options: ReadOptions): Promise<Entry[]> {
  let wordy = false;
  try {
    const reader = file.dataset ? undefined : readerFor(file);
    wordy = reader === csv && isWordy(file);
    const parts = file.dataset
      ? [keptPart(file.name, file.dataset)]
      : [(await reader?.read(file, options)) ?? []].flat();
    return parts.map((part) => {
      const reading = fileReading(part.file, 'ignored');
      if ('cells' in part) return { reading, grid: part, wordy };
      if (!isSheet(part)) reading.skipped = part.skipped ?? [];
      return {
        reading,
        part: isRecordings(part)
          ? part
          : { ...part, columns: withRoles(part.columns ?? [], options, reading) },
      };
    });
  } catch (error) {
    if (!isInputError(error)) throw error;
    return [{ reading: fileReading(file.name, 'unreadable'), error, wordy }];
  }
}

function interpretEntry(entry: Entry, options: ReadOptions, layout?: Layout): void {
  const { grid, reading } = entry;
  if (grid)
    readInto(entry, () =>
      interpret(
        (entry.table ??= tableIn(grid, options, reading)),
        layout ?? statedLayout(options, grid.file),
        options,
        reading,
      ),
    );
}

/**
 * A table such as id,age,X,Y could be one specimen's landmarks, or covariates with a map's coordinates. It is covariates
 * if no other table is like it, and it has a row for each of the other files' specimens.
 */
function tellMapsFromLandmarks(entries: Entry[], options: ReadOptions): void {
  const doubtful = entries.filter(({ reading: { name, table, columns } }) => {
    const names = columns.map((column) => column.name);
    const counted = table?.order !== undefined && !names.some((column) => /coord/i.test(column));
    const weak = counted || (table?.layout === 'long' && !names.some(isLandmarkName));
    return weak && !statedLayout(options, name) && !statedRoles(options, name, names).includes('coordinate');
  });
  const alike = groups(doubtful, ({ table }) => table?.header.join());
  for (const [, [entry, twin]] of alike) {
    const { table, reading } = entry;
    if (twin || !table) continue;
    const batches = entries.flatMap((other) =>
      other !== entry && other.part && isBatch(other.part) ? other.part : [],
    );
    const [nameLists, count] = [nameListsOf(batches), sum(batches, ({ specimens }) => specimens.length)];
    const sheet =
      count > 1 &&
      attempt(() => interpret(table, 'covariates', options, fileReading(reading.name, 'covariates')));
    if (
      sheet &&
      isSheet(sheet) &&
      (nameLists.length > 0 ? namesSpecimens(sheet, nameLists) : table.rows.length === count)
    )
      interpretEntry(entry, options, 'covariates');
  }
}

/** Words in a text file, or on a sheet beside others, may be notes. They are listed, and stop nothing. */
function markNotes(entries: Entry[]): void {
  for (const entry of entries) {
    const { part, error, grid, wordy, reading } = entry;
    const hasNumbers = reading.columns.some(({ role, note }) => role === 'number' && !note);
    const isWords = wordy || (grid?.sheet !== undefined && !grid.cells.flat().some(looksNumeric));
    if (
      error &&
      isWords &&
      !(error instanceof Question) &&
      (reading.table?.layout ?? 'covariates') === 'covariates'
    ) {
      entry.error = undefined;
      reading.reason = `not read as a table: ${error.message.replace(/\.$/, '')}`;
    }
    if (part && isSheet(part)) part.mayBeNotes = (wordy && !hasNumbers) || grid?.sheet !== undefined;
  }
}

/** Where several sheets hold specimens, which sheet each came from is a covariate. */
function nameSheets(entries: Entry[]): void {
  const sheets = entries.flatMap(({ part, grid }) =>
    part && isBatch(part) && part.specimens.length > 1 && grid?.sheet ? { part, sheet: grid.sheet } : [],
  );
  if (sheets.length > 1)
    for (const { part, sheet } of sheets)
      part.columns?.push({ name: 'sheet', text: part.specimens.map(() => sheet) });
}

/** What each file and sheet holds. All get their entries in the reading, and then the first error is thrown. */
export async function partsOf(
  files: InputFile[],
  options: ReadOptions,
  reading: Reading,
  progress: Progress,
): Promise<Part[]> {
  // Beside arrays of frames, or beside the one wider signal, a table of numbers is covariates and not a signal.
  const hasArrays = files.some(
    ({ name, dataset }) => /\.npy$/i.test(name) || isVideo(name) || dataset?.clips,
  );
  const forTables = hasArrays ? { ...options, clips: false } : options;
  const entries: Entry[] = [];
  for (const [k, file] of files.entries()) {
    progress('Reading', files.length > 1 ? k / files.length : undefined);
    for (const entry of await entriesOf(file, options)) {
      if (isSkipped(options, entry.reading.name))
        entries.push({ reading: fileReading(entry.reading.name, 'ignored', TAKEN_OUT) });
      else {
        interpretEntry(entry, forTables);
        entries.push(entry);
      }
    }
  }
  const widths = entries.map(({ part }) => (part && isRecordings(part) ? part.width : 0));
  if (!hasArrays && widths.length === 2 && widths[0] * widths[1] > 0 && widths[0] !== widths[1])
    interpretEntry(entries[widths[0] < widths[1] ? 0 : 1], options, 'covariates');
  tellMapsFromLandmarks(entries, forTables);
  markNotes(entries);
  nameSheets(entries);

  for (const { part, error, table, reading: file } of entries) {
    if (error) Object.assign(file, { role: 'unreadable', reason: error.message });
    else if (part && isBatch(part)) Object.assign(file, { role: 'specimens', count: part.specimens.length });
    else if (part && isRecordings(part))
      Object.assign(file, { role: 'recordings', count: sum(part.footage, ({ frames }) => frames) });
    else if (part) Object.assign(file, { role: 'covariates', count: table?.rows.length });
    reading.push(file);
  }
  const failed = entries.find(({ error }) => error);
  if (failed) throw withContext(failed.reading.name, failed.error);
  checkNotDerived(
    entries.flatMap(({ part, reading: file }) =>
      part && isBatch(part) ? { batch: part, reading: file } : [],
    ),
    options,
  );
  return entries.flatMap(({ part }) => part ?? []);
}
