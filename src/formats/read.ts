import type { Dataset } from '../datasets/dataset';
import type { Collection } from '../screening/collection';
import { repaired } from '../screening/repair';
import { InputError, isInputError, Question } from '../support/errors';
import { silent } from '../support/progress';
import { byName, counted, listed } from '../support/words';
import { collect } from './collect';
import { keptClips, withKept } from './kept';
import { checkFileSize, endsIn, isDataFile, isZip } from './names';
import { asOasis, isOasisArchive } from './oasis';
import type { ImportOptions, ReadOptions } from './options';
import { isSkipped, partsOf } from './parts';
import { shortName, isBatch, isRecordings, isSheet, type InputFile, type Part } from './reader';
import { EXTENSIONS } from './readers';
import { fileReading, TAKEN_OUT, type Reading } from './reading';
import { collectRecordings } from './recordings';
import { columnsMeant, covers, isAbout } from './statements';
import { unpack } from './zip';

export const isReadable = (name: string): boolean => isDataFile(name) && endsIn(name, EXTENSIONS);

const whyUnopened = (name: string): string =>
  !isDataFile(name)
    ? 'a note, or left by the system'
    : isZip(name)
      ? 'an archive in a folder, to be opened by itself'
      : 'not a kind of file that holds landmarks or tables';

/** The files to read, with archives opened, and the readings of the others. A folder's other files come with no bytes. */
function opened(given: InputFile[], options: ReadOptions) {
  const [files, others]: [InputFile[], Reading] = [[], []];
  const take = (file: InputFile) => {
    const { name, bytes, dataset } = file;
    checkFileSize(name, bytes.length);
    if (isSkipped(options, name)) others.push(fileReading(name, 'ignored', TAKEN_OUT));
    else if (bytes.length === 0 && !dataset && name.includes('/') && !isReadable(name))
      others.push(fileReading(name, 'ignored', whyUnopened(name)));
    else if (!isZip(name) || dataset) files.push(file);
    else {
      try {
        const inside = unpack(file, isReadable);
        inside.files.forEach(take);
        for (const other of inside.others) take({ name: other, bytes: new Uint8Array() });
      } catch (error) {
        if (!isInputError(error)) throw error;
        // It is listed, so that it can be taken out.
        others.push(fileReading(name, 'unreadable', error.message));
      }
    }
  };
  given.forEach(take);
  return { files: files.toSorted((a, b) => byName(a.name, b.name)), others };
}

/** A statement about nothing is a slip of the hand, and must not pass for a correction. */
function checkStatements(options: ReadOptions, reading: Reading): void {
  const {
    role = [],
    skip = [],
    byOrder = [],
    layout = [],
    header = [],
    keepLine = [],
    skipLine = [],
  } = options;
  const applies = (statement: string) =>
    reading.some(({ name, role: used, columns }) =>
      used === 'ignored'
        ? isAbout(statement, name)
        : columnsMeant(
            statement,
            name,
            columns.map((column) => column.name),
          ).length > 0,
    );
  const lost = role.find((statement) => !applies(statement));
  if (lost !== undefined) throw new Question('role', `No table has a column ${lost.replace(/=\w+$/, '')}.`);
  const scopes = [...layout, ...header, ...keepLine, ...skipLine].flatMap(
    (statement) => /^(.*):/s.exec(statement)?.[1] ?? [],
  );
  const absent = [...skip, ...byOrder, ...scopes].find(
    (scope) => !reading.some(({ name }) => covers(scope, name)),
  );
  if (absent !== undefined) throw new InputError(`No file or sheet is called ${absent}.`);
}

function noSpecimens(given: InputFile[], { clips }: ReadOptions, reading: Reading): Question {
  const needs = clips
    ? 'A signal’s table has a column of numbers for each of two or more channels, perhaps a clock, and nothing else.'
    : 'Say which columns are coordinates, or add the files of landmarks.';
  const [only] = reading;
  const cause = reading.length === 1 && only.reason ? `It is ${only.reason}.` : needs;
  return new Question(
    'specimens',
    `${listed(given.map(({ name }) => name))}: no specimens were found. ${cause}`,
  );
}

async function gathered(
  given: InputFile[],
  parts: Part[],
  options: ImportOptions,
  reading: Reading,
): Promise<Collection | Dataset> {
  const [batches, recordings, sheets] = [
    parts.filter(isBatch),
    parts.filter(isRecordings),
    parts.filter(isSheet),
  ];
  const sources = [
    ...new Set([...batches, ...recordings].map(({ file }) => file.replace(/(\.xlsx)\/[^/]*$/i, '$1'))),
  ];
  if (sources.length === 0) throw noSpecimens(given, options, reading);
  if (batches.length > 0 && recordings.length > 0)
    throw new InputError(
      `${batches[0].file} holds specimens and ${recordings[0].file} a clip. Open one kind at a time.`,
    );

  const archive = given.find(
    ({ name }) => isZip(name) && sources.every((file) => file.startsWith(`${name}/`)),
  );
  const folders = sources[0].split('/').slice(0, -1);
  const folder = folders
    .map((_, depth) => folders.slice(0, depth + 1).join('/'))
    .findLast((path) => path !== '' && sources.every((file) => file.startsWith(`${path}/`)));
  const name =
    archive?.name ?? (sources.length === 1 ? sources[0] : (folder ?? counted(sources.length, 'file')));
  if (recordings.length > 0) return collectRecordings(name, recordings, sheets, options);

  const kept = given.find(({ dataset }) => dataset);
  const keptBatch = batches.find(({ file }) => file === kept?.name);
  if (kept?.dataset?.clips && keptBatch) {
    if (batches.length > 1) throw new InputError(`${kept.name} holds clips. Open one kind at a time.`);
    return keptClips(kept.dataset, keptBatch, sheets, options);
  }
  const collection = collect(name, batches, sheets, options);
  if (kept?.dataset && keptBatch) return withKept(collection, kept.dataset, keptBatch);
  return archive && (await isOasisArchive(archive.bytes)) ? asOasis(collection) : collection;
}

/** Commands other than `inspect` do not show the reading, so they are told of what might have been data. */
function omissionsIn(reading: Reading): string[] {
  const unused = reading.filter(
    ({ role, reason, table }) => role === 'ignored' && reason !== TAKEN_OUT && table !== undefined,
  );
  return unused.map(({ name, reason }) => `${shortName(name)} was not used: ${reason}.`);
}

/**
 * Everything that a user dropped or named, in any order: specimens that may still need repair, or clips. `reading` gets
 * how each file was understood, even if this throws.
 */
export async function readFiles(
  given: InputFile[],
  options: ImportOptions,
  progress = silent,
  reading: Reading = [],
): Promise<Collection | Dataset> {
  const { files, others } = opened(given, options);
  const parts = await partsOf(files, options, reading, progress).finally(() => {
    for (const other of others) reading.push(other);
  });
  const damaged = others.find(({ role }) => role === 'unreadable');
  if (damaged) throw new InputError(damaged.reason);
  // New samples are read with the options of the fitted data, whose files are not here.
  if (!options.whole) checkStatements(options, reading);
  const found = await gathered(given, parts, options, reading);
  return { ...found, warnings: [...found.warnings, ...omissionsIn(reading)] };
}

/** The files as a data set. It throws if something must be repaired first, and `options` does not say how. */
export async function readDataset(
  given: InputFile[],
  options: ImportOptions = {},
  progress = silent,
  reading: Reading = [],
): Promise<Dataset> {
  return repaired(await readFiles(given, options, progress, reading), options).dataset();
}
