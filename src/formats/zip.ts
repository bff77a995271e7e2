import { unzipSync } from 'fflate';
import { InputError, messageOf, within } from '../support/errors';
import { checkLimit, MEGABYTE } from '../support/limits';
import type { InputFile } from './reader';

function entriesOf(bytes: Uint8Array, wanted: (name: string, size: number) => boolean) {
  try {
    return unzipSync(bytes, { filter: ({ name, originalSize }) => wanted(name, originalSize) });
  } catch (error) {
    throw new InputError(`it is not a whole zip archive (${messageOf(error)}).`);
  }
}

/** Adds up the sizes that the archive declares, without unpacking anything. Unpacking never exceeds them. */
export function checkUnpackedSize(bytes: Uint8Array, wanted: (name: string) => boolean): void {
  let total = 0;
  entriesOf(bytes, (name, size) => {
    if (wanted(name)) total += size;
    return false;
  });
  within('unpacked', () => checkLimit('megabytes', total / MEGABYTE));
}

export function unzip({ name, bytes }: InputFile, wanted: (name: string) => boolean): InputFile[] {
  checkUnpackedSize(bytes, wanted);
  return Object.entries(entriesOf(bytes, wanted)).map(([entry, content]) => ({
    name: `${name}/${entry}`,
    bytes: content,
  }));
}
