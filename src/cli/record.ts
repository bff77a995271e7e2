import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The checksum and name of each file that the last run wrote into a folder, as sha256sum lists them. */
export const RECORD = '.grassmann-lab';

export const recordLine = (name: string, content: string | Uint8Array): string =>
  `${createHash('sha256').update(content).digest('hex')}  ${name}`;

/** The line of each file that a folder's record lists, by name. */
export function recordOf(folder: string): Map<string, string> {
  const path = join(folder, RECORD);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  return new Map(lines.map((line) => [line.replace(/^\w+ {2}/, ''), line]));
}
