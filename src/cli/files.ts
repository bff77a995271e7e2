import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import type { Mode } from '../analysis/samples/request';
import { checkFileSize, exportedProject } from '../formats/names';
import { isReadable } from '../formats/read';
import type { InputFile } from '../formats/reader';
import { InputError, isInputError, messageOf } from '../support/errors';
import { RECORD, recordOf } from './record';

const slashed = (path: string): string => path.replaceAll(sep, '/');

/** A folder's files, without those that `--out` wrote there. A folder of exports alone stands for its project. */
function filesInFolder(folder: string, mode?: Mode): InputFile[] {
  const inside = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map(slashed);
  const exported = new Set(
    inside
      .filter((name) => posix.basename(name) === RECORD)
      .map((name) => posix.dirname(name))
      .flatMap((inner) => [...recordOf(join(folder, inner)).keys()].map((name) => posix.join(inner, name))),
  );
  const data = inside.filter((name) => isReadable(name) && !exported.has(name));
  const project = exportedProject(
    data.length === 0 ? inside.filter((name) => exported.has(name)) : inside,
    mode,
  );
  if (project !== undefined && (data.length === 0 || exported.size === 0))
    return filesAt(join(folder, project));
  // Photographs, meshes and archives are listed by name, and not loaded.
  const others = inside.filter((name) => !isReadable(name) && !exported.has(name));
  return [
    ...data.flatMap((name) => filesAt(join(folder, name))),
    ...(data.length > 0 ? others : []).map((name) => ({
      name: slashed(join(folder, name)),
      bytes: new Uint8Array(),
    })),
  ];
}

function filesAt(path: string, mode?: Mode): InputFile[] {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return filesInFolder(path, mode);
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

/** The files at some paths. Of a folder that holds both a fit and a reduction, `mode` says which is wanted. */
export function filesIn(paths: string[], mode?: Mode): InputFile[] {
  const files = paths.flatMap((path) => filesAt(path, mode));
  if (files.length === 0) throw new InputError(`${paths.join(', ')}: no data files are there.`);
  return files;
}
