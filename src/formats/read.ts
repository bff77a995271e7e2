import type { Dataset } from '../datasets/dataset';
import type { Collection } from '../screening/collection';
import { repaired } from '../screening/repair';
import { InputError, Question, withContext } from '../support/errors';
import { silent } from '../support/progress';
import { byName, counted, listed } from '../support/words';
import { collect } from './collect';
import { checkFileSize, endsIn, isDataFile, isProject, isVideo, isZip } from './names';
import { npy } from './npy';
import { asOasis, isOasisArchive } from './oasis';
import type { ImportOptions, ReadOptions } from './options';
import { decoded, isBatch, isRecordings, isSheet, type InputFile, type Part, type Reader } from './reader';
import { EXTENSIONS, READERS } from './readers';
import { collectRecordings } from './recordings';
import { video } from './video';
import { unpack } from './zip';

export const isReadable = (name: string): boolean => isDataFile(name) && endsIn(name, EXTENSIONS);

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

async function partsOf(files: InputFile[], options: ReadOptions, progress = silent): Promise<Part[]> {
  // Beside arrays of frames, or beside the one wider signal, a table of numbers is covariates and not a signal.
  const hasArrays = files.some(({ name }) => /\.npy$/i.test(name) || isVideo(name));
  const parts: Part[] = [];
  for (const [k, file] of files.entries()) {
    progress('Reading', files.length > 1 ? k / files.length : undefined);
    try {
      const reader = readerFor(file);
      parts.push(
        ...[
          await reader.read(file, hasArrays && reader !== npy ? { ...options, clips: false } : options),
        ].flat(),
      );
    } catch (error) {
      throw withContext(file.name, error);
    }
  }
  const widths = parts.filter(isRecordings).map(({ width }) => width);
  if (!hasArrays && files.length === 2 && widths.length === 2 && widths[0] !== widths[1]) {
    const narrow = widths[0] < widths[1] ? 0 : 1;
    parts.splice(narrow, 1, ...(await partsOf([files[narrow]], {})));
  }
  return parts;
}

/** Everything that a user dropped or named, in any order: specimens that may still need repair, or clips. */
export async function readFiles(
  given: InputFile[],
  options: ReadOptions,
  progress = silent,
): Promise<Collection | Dataset> {
  for (const { name, bytes } of given) checkFileSize(name, bytes.length);

  const files = given
    .flatMap((file) => (isZip(file.name) ? unpack(file, isReadable).files : [file]))
    .toSorted((a, b) => byName(a.name, b.name));
  const parts = await partsOf(files, options, progress);

  const [batches, recordings, sheets] = [
    parts.filter(isBatch),
    parts.filter(isRecordings),
    parts.filter(isSheet),
  ];
  const sources = [...batches, ...recordings].map(({ file }) => file);
  if (sources.length === 0) {
    const needs = options.clips
      ? 'A signal’s table has a column of numbers for each of two or more channels, perhaps a clock, and nothing else.'
      : 'A table needs columns named x1, y1, x2, y2… or x and y, or to come together with the files of landmarks.';
    throw new Question(
      'specimens',
      `${listed(given.map(({ name }) => name))}: no specimens were found. ${needs}`,
    );
  }
  if (batches.length > 0 && recordings.length > 0)
    throw new InputError(
      `${batches[0].file} holds specimens and ${recordings[0].file} a clip. Open one kind at a time.`,
    );

  const archive = given.find(
    ({ name }) => isZip(name) && sources.every((file) => file.startsWith(`${name}/`)),
  );
  const folder = sources[0].replace(/\/?[^/]*$/, '');
  const inOneFolder = folder !== '' && sources.every((file) => file.startsWith(`${folder}/`));
  const name =
    archive?.name ??
    (sources.length === 1 ? sources[0] : inOneFolder ? folder : counted(sources.length, 'file'));
  if (recordings.length > 0) return collectRecordings(name, recordings, sheets, options);
  const collection = collect(name, batches, sheets, options);
  return archive && (await isOasisArchive(archive.bytes)) ? asOasis(collection) : collection;
}

/** The files as a data set. It throws if something must be repaired first, and `options` does not say how. */
export async function readDataset(
  given: InputFile[],
  options: ImportOptions = {},
  progress = silent,
): Promise<Dataset> {
  return repaired(await readFiles(given, options, progress), options).dataset();
}
