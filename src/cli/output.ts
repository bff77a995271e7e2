import { DOMParser } from 'linkedom';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join, posix } from 'node:path';
import type { Mode } from '../analysis/samples/request';
import type { Work } from '../document/document';
import { readProject } from '../document/project';
import { filesOf } from '../export/files';
import type { Results } from '../export/results';
import { PROJECT_FILE } from '../formats/names';
import { attempt, InputError, isInputError, messageOf } from '../support/errors';
import { RECORD, recordLine, recordOf } from './record';

/** The last run's files, unless they have been edited since or are this run's inputs. */
function replaceable(folder: string, inputs: string[]): string[] {
  if (!existsSync(folder)) return [];
  const record = recordOf(folder);
  const read = new Set(inputs.map((path) => realpathSync(path)));
  return readdirSync(folder)
    .filter(
      (name) => record.has(name) && record.get(name) === recordLine(name, readFileSync(join(folder, name))),
    )
    .filter((name) => !read.has(realpathSync(join(folder, name))));
}

/** Whether a folder holds the exports of the other command. */
function holdsOtherMode(folder: string, mode: Mode): boolean {
  const path = join(folder, PROJECT_FILE);
  if (!recordOf(folder).has(PROJECT_FILE) || !existsSync(path)) return false;
  const earlier = attempt(() => readProject({ name: path, bytes: readFileSync(path) }));
  return earlier !== undefined && earlier.document.mode !== mode;
}

/**
 * Writes every export into `out`, in place of an earlier run's files, and touches nothing else. If that run was of the
 * other command, the files go into a folder named after this one. It returns their paths within `out`.
 */
export function writeOutputs(results: Results, work: Work, out: string, inputs: string[]): string[] {
  const page = new DOMParser().parseFromString('<html></html>', 'text/html') as unknown as Document;
  const files = filesOf(results, work, page).map(({ name, content }) => ({ name, content: content() }));
  const { mode } = results.request;
  try {
    const inner = holdsOtherMode(out, mode) ? mode : '';
    const folder = join(out, inner);
    const earlier = replaceable(folder, inputs);
    const inTheWay = files.find(({ name }) => existsSync(join(folder, name)) && !earlier.includes(name));
    if (inTheWay)
      throw new InputError(`--out would overwrite ${join(folder, inTheWay.name)}. Choose another folder.`);
    mkdirSync(folder, { recursive: true });
    for (const name of earlier) rmSync(join(folder, name));
    writeFileSync(
      join(folder, RECORD),
      files.map(({ name, content }) => `${recordLine(name, content)}\n`).join(''),
    );
    for (const { name, content } of files) writeFileSync(join(folder, name), content);
    return files.map(({ name }) => posix.join(inner, name));
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(`--out ${out}: it cannot be written to (${messageOf(error)}).`);
  }
}
