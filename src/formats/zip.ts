import { unzipSync } from 'fflate';
import { InputError, messageOf, within } from '../support/errors';
import { checkLimit, MEGABYTE, type Limit } from '../support/limits';
import { isDataFile, isZip } from './names';
import type { InputFile } from './reader';

function entriesOf(bytes: Uint8Array, wanted: (name: string, size: number) => boolean) {
  try {
    return unzipSync(bytes, { filter: ({ name, originalSize }) => wanted(name, originalSize) });
  } catch (error) {
    throw new InputError(`it is not a whole zip archive (${messageOf(error)}).`);
  }
}

/** The names of the entries that need a password: bit 0 of their flags in the directory, which fflate does not report. */
function lockedIn(bytes: Uint8Array): string[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const starts = (at: number, signature: number, size: number) =>
    at + size <= bytes.length && view.getUint32(at, true) === signature;
  let end = bytes.length - 22;
  while (end > 0 && !starts(end, 0x06054b50, 22)) end--;
  const locked: string[] = [];
  for (let at = view.getUint32(end + 16, true); starts(at, 0x02014b50, 46);) {
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    if (bytes[at + 8] & 1) locked.push(new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + name)));
    at += 46 + name + extra + comment;
  }
  return locked;
}

/**
 * Adds the sizes that the archive declares to the bytes unpacked `before`, without unpacking anything. Unpacking never
 * exceeds them.
 */
export function checkUnpackedSize(
  bytes: Uint8Array,
  wanted: (name: string) => boolean,
  limit: Limit = 'megabytes',
  before = 0,
): number {
  let total = before;
  entriesOf(bytes, (name, size) => {
    if (wanted(name)) total += size;
    return false;
  });
  if (lockedIn(bytes).some(wanted))
    throw new InputError('it is protected by a password. Unpack it yourself, and open what is inside.');
  within('unpacked', () => checkLimit(limit, total / MEGABYTE));
  return total;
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

const DEEPEST = 8;

/**
 * The wanted files of an archive and of the archives inside it, and the names of the others. One limit counts for
 * all levels together.
 */
export function unpack(archive: InputFile, wanted: (name: string) => boolean) {
  const files: InputFile[] = [];
  const others: string[] = [];
  const needed = (name: string) => wanted(name) || (isZip(name) && isDataFile(name));
  let total = 0;
  function open(zip: InputFile, depth: number): void {
    const entries = within(zip.name, () => {
      if (depth > DEEPEST) throw new InputError(`archives are nested over ${DEEPEST} deep.`);
      total = checkUnpackedSize(zip.bytes, needed, 'megabytes', total);
      for (const name of namesIn(zip.bytes))
        if (!needed(name) && !name.endsWith('/')) others.push(`${zip.name}/${name}`);
      return unzip(zip, needed);
    });
    for (const entry of entries) {
      if (isZip(entry.name)) open(entry, depth + 1);
      else files.push(entry);
    }
  }
  open(archive, 1);
  return { files, others };
}
