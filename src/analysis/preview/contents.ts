import { groups, sum } from 'd3-array';
import { shortName } from '../../formats/reader';
import type { FileReading, JoinReading, Reading, Skipped } from '../../formats/reading';
import { counted, listed } from '../../support/words';

/** The files in sets that were read alike, such as a folder with a specimen in each. A table of covariates is by itself. */
export const readAlike = (reading: Reading): FileReading[][] =>
  groups(reading, ({ name, role, reason, columns, table, join }) =>
    JSON.stringify([
      role,
      reason,
      table?.header,
      table?.dimensions,
      join && name,
      columns.map((column) => [column.name, column.role]),
    ]),
  ).map(([, files]) => files);

/** What some files that were read alike hold, as a phrase. */
export function contentsOf(files: FileReading[]): string {
  const [{ role, reason, table, join }] = files;
  const count = sum(files, (file) => file.count);
  if (role === 'ignored') return `not used: ${reason}`;
  if (role === 'unreadable') return 'not read';
  if (role === 'recordings') return counted(count, 'frame');
  if (role === 'specimens') {
    const rows = { wide: ', one in each row', long: ', a landmark in each row', covariates: '' };
    return counted(count, 'specimen') + (table?.layout ? rows[table.layout] : '');
  }
  if (!join) return `${counted(count, 'row')} of covariates`;
  const how = join.keys.length > 0 ? `on ${listed(join.keys)}` : 'by row order';
  return `covariates for ${join.pairs.length} of ${counted(join.pairs.length + join.unpaired.length, 'specimen')}, joined ${how}`;
}

export const rowOfPair = ({ line, name }: JoinReading['pairs'][number]): string =>
  name ? `${name}, line ${line}` : `line ${line}`;

/** What was not used in some files, each with its file where there are several. */
export const skippedIn = (files: FileReading[]): (Skipped & { file: string })[] =>
  files.flatMap(({ name, skipped }) =>
    skipped.map((item) => ({
      ...item,
      file: name,
      what: files.length > 1 ? `${shortName(name)}, ${item.what}` : item.what,
    })),
  );
