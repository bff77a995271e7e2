import { unzipSync } from 'fflate';
import { InputError, messageOf, within } from '../support/errors';
import { checkLimit, MEGABYTE, type Limit } from '../support/limits';
import type { InputFile } from './reader';

function entriesOf(bytes: Uint8Array, wanted: (name: string, size: number) => boolean) {
  try {
    return unzipSync(bytes, { filter: ({ name, originalSize }) => wanted(name, originalSize) });
  } catch (error) {
    throw new InputError(`it is not a whole zip archive (${messageOf(error)}).`);
  }
}

/** Adds up the sizes that the archive declares, without unpacking anything. Unpacking never exceeds them. */
export function checkUnpackedSize(
  bytes: Uint8Array,
  wanted: (name: string) => boolean,
  limit: Limit = 'megabytes',
): void {
  let total = 0;
  entriesOf(bytes, (name, size) => {
    if (wanted(name)) total += size;
    return false;
  });
  within('unpacked', () => checkLimit(limit, total / MEGABYTE));
}

/** The names in an archive, without unpacking anything. */
export function namesIn(bytes: Uint8Array): string[] {
  const names: string[] = [];
  entriesOf(bytes, (name) => {
    names.push(name);
    return false;
  });
  return names;
}

export function unzip(
  { name, bytes }: InputFile,
  wanted: (name: string) => boolean,
  limit?: Limit,
): InputFile[] {
  checkUnpackedSize(bytes, wanted, limit);
  return Object.entries(entriesOf(bytes, wanted)).map(([entry, content]) => ({
    name: `${name}/${entry}`,
    bytes: content,
  }));
}
