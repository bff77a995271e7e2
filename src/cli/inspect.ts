import { groups } from 'd3-array';
import { describe } from '../analysis/describe/sentences';
import { contentsOf, readAlike, rowOfPair, skippedIn } from '../analysis/preview/contents';
import { farthestOf } from '../analysis/preview/preview';
import type { Dataset } from '../datasets/dataset';
import { shortName } from '../formats/reader';
import { withSubject, type FileReading, type Reading } from '../formats/reading';
import { ROLES } from '../formats/roles';
import { toRows } from '../linalg/matrix';
import { screenShapes } from '../screening/shapes';
import { likelySubject } from '../screening/subjects';
import { specimenAt } from '../spaces/space';
import { bounds } from '../support/numbers';
import { degrees, listed, formatTrimmed } from '../support/words';
import { aligned, type Report, type Row } from './terminal';

/** How many files, pairs and skipped lines are named. The JSON has them all. */
const NAMED = 6;

const firstOf = (rows: Row[]): Row[] =>
  rows.length > NAMED ? [...rows.slice(0, NAMED), ['', `and ${rows.length - NAMED} more`]] : rows;

/** A paragraph for each file, or for each set of files that were read alike. */
export const readingParagraphs = (reading: Reading): string[] =>
  readAlike(reading).map((files) => {
    const [{ join }] = files;
    const columns = files[0].role === 'ignored' ? [] : files[0].columns;
    const roles = groups(columns, ({ role, note }) => `${ROLES[role]}${note ? `\n${note}` : ''}`).map(
      ([, alike]) => {
        const [{ role, note }] = alike;
        const names = alike.map(({ name, mayBeCodes }) =>
          mayBeCodes ? `${name} (or codes for categories)` : name,
        );
        const text =
          role === 'coordinate' && names.length > 4
            ? `${names[0]} to ${names.at(-1)} (${names.length})`
            : listed(names, 40);
        return [ROLES[role], note ? `${text}: ${note}` : text];
      },
    );
    const pairs =
      join?.pairs.map((pair, k) => [k === 0 ? 'Pairs' : '', `${pair.specimen} ← ${rowOfPair(pair)}`]) ?? [];
    const skipped = skippedIn(files).map(({ what, reason }, k) => [
      k === 0 ? 'Not used' : '',
      `${what}: ${reason}`,
    ]);
    const heading = `${listed(
      files.map(({ name }, k) => (k === 0 ? name : shortName(name))),
      3,
    )}: ${contentsOf(files)}`;
    return [heading, aligned([...roles, ...firstOf(pairs), ...firstOf(skipped)])].filter(Boolean).join('\n');
  });

const inJson = ({ rows: _rows, table, ...file }: FileReading) => ({
  ...file,
  table: table && { ...table, top: undefined },
});

export function inspectReport(dataset: Dataset, guessed: Reading = []): Report {
  const reading = withSubject(guessed, likelySubject(dataset)?.name);
  const { name, kind, count, rows, dimensions, ids, covariates, warnings, credit, repairs = [] } = dataset;
  const farthest =
    kind === 'landmarks' && rows > 2 ? farthestOf(dataset, screenShapes(dataset, false).distances, 5) : [];
  const summaries = covariates.map(({ name: column, text, values, flaw }) => [
    column,
    values
      ? bounds(values)
          .map((value) => formatTrimmed(value))
          .join(' to ')
      : (flaw ?? listed([...new Set(text)].filter(Boolean), 5)),
  ]);
  const ranked = farthest.map(
    ({ id, distance, outlying }) => `${id} (${degrees(distance)}${outlying ? ', outlying' : ''})`,
  );
  return {
    json: {
      specimens: count,
      landmarks: rows,
      dimensions,
      ids,
      covariates: covariates.map((column) => column.name),
      first: dataset.clips ? [] : toRows(specimenAt(dataset, 0)),
      warnings,
      farthest,
      landmarkNames: dataset.landmarkNames,
      reading: reading.map(inJson),
    },
    paragraphs: [
      `${name}: ${describe(dataset)}`,
      aligned([
        ['IDs', listed(ids, 5)],
        ...summaries,
        ...(ranked.length > 0 ? [['Least typical', listed(ranked)]] : []),
      ]),
      ...readingParagraphs(reading),
      repairs.join(' '),
      credit ?? '',
    ],
  };
}
