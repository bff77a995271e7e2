import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { checkFileSize, isReadable } from '../formats/read';
import type { InputFile } from '../formats/reader';
import { InputError, isInputError, messageOf } from '../support/errors';

const slashed = (path: string): string => path.replaceAll(sep, '/');

function filesAt(path: string): InputFile[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const inside = readdirSync(path, { recursive: true, encoding: 'utf8' });
      return inside.filter((name) => isReadable(slashed(name))).flatMap((name) => filesAt(join(path, name)));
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
