import type { Dataset } from '../datasets/dataset';
import { toRows } from '../linalg/matrix';
import { specimenAt } from '../spaces/space';
import { bounds } from '../support/numbers';
import { counted, listed, plain } from '../support/words';
import { aligned, type Report } from './terminal';

export function describe({ name, count, rows, dimensions, kind }: Dataset): string {
  return kind === 'landmarks'
    ? `${name}: ${counted(count, 'specimen')} of ${counted(rows, 'landmark')} in ${dimensions}D`
    : `${name}: ${counted(count, 'sample')}, each ${rows}×${dimensions}`;
}

export function inspectReport(dataset: Dataset): Report {
  const { count, rows, dimensions, ids, covariates, warnings, credit } = dataset;
  const summaries = covariates.map(({ name, text, values }) => [
    name,
    values
      ? bounds(values)
          .map((value) => plain(value))
          .join(' to ')
      : listed([...new Set(text)].filter(Boolean), 5),
  ]);
  return {
    json: {
      specimens: count,
      landmarks: rows,
      dimensions,
      ids,
      covariates: covariates.map(({ name }) => name),
      first: toRows(specimenAt(dataset, 0)),
      warnings,
    },
    paragraphs: [describe(dataset), aligned([['IDs', listed(ids, 5)], ...summaries]), credit ?? ''],
  };
}
