import type { Dataset } from '../datasets/dataset';
import { asOasis, isOasisArchive } from '../datasets/oasis';
import { InputError, within } from '../support/errors';
import { checkLimit, MEGABYTE } from '../support/limits';
import { silent } from '../support/progress';
import { counted, listed } from '../support/words';
import { assemble } from './assemble';
import { csv } from './csv';
import { npy } from './npy';
import { lpts } from './points';
import { baseName, isBatch, type InputFile, type Reader, type Sheet } from './reader';
import { unzip } from './zip';

const READERS: Reader[] = [csv, npy, lpts];

export const EXTENSIONS = [...READERS.flatMap((reader) => reader.extensions), '.zip'];

const readerFor = (name: string): Reader | undefined =>
  READERS.find(({ extensions }) => extensions.some((extension) => name.toLowerCase().endsWith(extension)));

const isZip = (name: string): boolean => name.toLowerCase().endsWith('.zip');

/** Whether a file found in a folder or archive is data, and not a note or something a system left there. */
export const isDataFile = (name: string): boolean =>
  readerFor(name) !== undefined &&
  !/(^|\/)(__MACOSX\/|\.[^./]|~\$)/.test(name) &&
  !/^(readme|licen[cs]e)/i.test(baseName(name));

export const checkFileSize = (name: string, bytes: number): void =>
  within(name, () => checkLimit('megabytes', bytes / MEGABYTE));

/** Everything that a user dropped or named, in any order, as one data set. */
export async function readDataset(given: InputFile[], progress = silent): Promise<Dataset> {
  for (const { name, bytes } of given) checkFileSize(name, bytes.length);
  const byName = new Intl.Collator('en', { numeric: true });
  const files = given
    .flatMap((file) => (isZip(file.name) ? within(file.name, () => unzip(file, isDataFile)) : [file]))
    .toSorted((a, b) => byName.compare(a.name, b.name));

  const parts = files.map((file, k) =>
    within(file.name, () => {
      progress('Reading', files.length > 1 ? k / files.length : undefined);
      const reader = readerFor(file.name);
      if (!reader)
        throw new InputError(
          `this kind of file cannot be read. The kinds that can are ${listed(EXTENSIONS, 30)}.`,
        );
      return reader.read(file);
    }),
  );
  const batches = parts.filter(isBatch);
  if (batches.length === 0) {
    throw new InputError(
      `${listed(given.map(({ name }) => name))}: no specimens were found. A table needs columns named x1, y1, x2, y2…, or to come together with the files of landmarks.`,
    );
  }

  const archive = given.find(
    ({ name }) => isZip(name) && batches.every(({ file }) => file.startsWith(`${name}/`)),
  );
  const name = archive?.name ?? (batches.length === 1 ? batches[0].file : counted(batches.length, 'file'));
  const dataset = assemble(name, batches, parts.filter((part) => !isBatch(part)) as Sheet[]);
  return archive && (await isOasisArchive(archive.bytes)) ? asOasis(dataset) : dataset;
}
