import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { checkFileSize, exportedProject } from '../formats/names';
import { isReadable } from '../formats/read';
import type { InputFile } from '../formats/reader';
import { InputError, isInputError, messageOf } from '../support/errors';
import { RECORD, recordOf } from './record';

const slashed = (path: string): string => path.replaceAll(sep, '/');

/** A folder's data files, without those that `--out` wrote there. A folder of exports alone stands for its project. */
function dataFilesIn(folder: string): string[] {
  const inside = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(slashed);
  const exported = new Set(
    inside
      .filter((name) => posix.basename(name) === RECORD)
      .map((name) => posix.dirname(name))
      .flatMap((inner) => [...recordOf(join(folder, inner)).keys()].map((name) => posix.join(inner, name))),
  );
  const data = inside.filter((name) => isReadable(name) && !exported.has(name));
  const project = exportedProject(inside);
  // The app's zip of exports, once unpacked, has no record.
  return project !== undefined && (data.length === 0 || exported.size === 0) ? [project] : data;
}

function filesAt(path: string): InputFile[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      return dataFilesIn(path).flatMap((name) => filesAt(join(path, name)));
    }
    checkFileSize(path, stats.size);
    return [{ name: slashed(path), bytes: readFileSync(path) }];
  } catch (error) {
    if (isInputError(error)) throw error;
    const absent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(
      `${path}: ${absent ? 'there is no such file or folder' : `it cannot be read (${messageOf(error)})`}.`,
    );
  }
}

export function filesIn(paths: string[]): InputFile[] {
  const files = paths.flatMap(filesAt);
  if (files.length === 0) throw new InputError(`${paths.join(', ')}: no data files are there.`);
  return files;
}
