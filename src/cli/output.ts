import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import { filesOf } from '../export/files';
import type { Outcome } from '../export/outcome';
import { InputError, messageOf } from '../support/errors';

/** Writes every export into a folder. It replaces an earlier run's files, and never anything else. */
export function writeOutputs(outcome: Outcome, folder: string, inputs: string[]): string[] {
  const document = new DOMParser().parseFromString('<html></html>', 'text/html') as unknown as Document;
  const files = filesOf(outcome, document);
  const report = join(folder, 'report.html');
  const isEarlierRun =
    existsSync(report) && readFileSync(report, 'utf8').includes('Grassmann Lab report</title>');
  const read = new Set(inputs.map((path) => realpathSync(path)));
  const inTheWay = files
    .map(({ name }) => join(folder, name))
    .find((path) => existsSync(path) && (!isEarlierRun || read.has(realpathSync(path))));
  if (inTheWay) throw new InputError(`--out would overwrite ${inTheWay}. Choose another folder.`);
  const contents = files.map(({ content }) => content());
  try {
    mkdirSync(folder, { recursive: true });
    files.forEach(({ name }, k) => writeFileSync(join(folder, name), contents[k]));
  } catch (error) {
    throw new InputError(`--out ${folder}: it cannot be written to (${messageOf(error)}).`);
  }
  return files.map(({ name }) => name);
}
