import { DOMParser } from 'linkedom';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { filesOf } from '../export/files';
import type { Outcome } from '../export/outcome';
import { InputError, isInputError, messageOf } from '../support/errors';

/** The checksum and name of each file that the last run wrote, as sha256sum lists them. */
const RECORD = '.grassmann-lab';

const lineOf = (name: string, content: string | Uint8Array): string =>
  `${createHash('sha256').update(content).digest('hex')}  ${name}`;

/** The last run's files, unless they have been edited since or are this run's inputs. */
function replaceable(folder: string, inputs: string[]): string[] {
  if (!existsSync(join(folder, RECORD))) return [];
  const lines = readFileSync(join(folder, RECORD), 'utf8').split('\n');
  const read = new Set(inputs.map((path) => realpathSync(path)));
  return readdirSync(folder)
    .filter((name) => lines.some((line) => line.endsWith(`  ${name}`)))
    .filter((name) => lines.includes(lineOf(name, readFileSync(join(folder, name)))))
    .filter((name) => !read.has(realpathSync(join(folder, name))));
}

/** Writes every export into a folder, in place of an earlier run's files. It touches nothing else. */
export function writeOutputs(outcome: Outcome, folder: string, inputs: string[]): string[] {
  const document = new DOMParser().parseFromString('<html></html>', 'text/html') as unknown as Document;
  const files = filesOf(outcome, document).map(({ name, content }) => ({ name, content: content() }));
  try {
    const earlier = replaceable(folder, inputs);
    const inTheWay = files.find(({ name }) => existsSync(join(folder, name)) && !earlier.includes(name));
    if (inTheWay)
      throw new InputError(`--out would overwrite ${join(folder, inTheWay.name)}. Choose another folder.`);
    mkdirSync(folder, { recursive: true });
    for (const name of earlier) rmSync(join(folder, name));
    writeFileSync(
      join(folder, RECORD),
      files.map(({ name, content }) => `${lineOf(name, content)}\n`).join(''),
    );
    for (const { name, content } of files) writeFileSync(join(folder, name), content);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(`--out ${folder}: it cannot be written to (${messageOf(error)}).`);
  }
  return files.map(({ name }) => name);
}
