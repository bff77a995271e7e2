import { unzipSync } from 'fflate';
import { InputError, isInputError, messageOf } from '../support/errors';
import { checkLimit, MEGABYTE } from '../support/limits';
import type { InputFile } from './reader';

/** The archive's files that `wanted` admits. Their declared sizes are checked before anything is unpacked. */
export function unzip({ name, bytes }: InputFile, wanted: (name: string) => boolean): InputFile[] {
  try {
    let size = 0;
    unzipSync(bytes, {
      filter(entry) {
        if (wanted(entry.name)) size += entry.originalSize;
        return false;
      },
    });
    checkLimit('megabytes', size / MEGABYTE);
    const entries = unzipSync(bytes, { filter: (entry) => wanted(entry.name) });
    return Object.entries(entries).map(([entry, content]) => ({ name: `${name}/${entry}`, bytes: content }));
  } catch (error) {
    throw new InputError(
      isInputError(error)
        ? `unpacked, ${error.message}`
        : `it is not a whole zip archive (${messageOf(error)}).`,
    );
  }
}
