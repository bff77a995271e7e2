import { describe } from '../analysis/describe/sentences';
import { farthestOf } from '../analysis/preview/preview';
import type { Dataset } from '../datasets/dataset';
import { toRows } from '../linalg/matrix';
import { screenShapes } from '../screening/shapes';
import { specimenAt } from '../spaces/space';
import { bounds } from '../support/numbers';
import { degrees, listed, plain } from '../support/words';
import { aligned, type Report } from './terminal';

export function inspectReport(dataset: Dataset): Report {
  const { name, kind, count, rows, dimensions, ids, covariates, warnings, credit, repairs = [] } = dataset;
  const farthest =
    kind === 'landmarks' && rows > 2 ? farthestOf(dataset, screenShapes(dataset, false).distances, 5) : [];
  const summaries = covariates.map(({ name: column, text, values, flaw }) => [
    column,
    values
      ? bounds(values)
          .map((value) => plain(value))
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
    },
    paragraphs: [
      `${name}: ${describe(dataset)}`,
      aligned([
        ['IDs', listed(ids, 5)],
        ...summaries,
        ...(ranked.length > 0 ? [['Least typical', listed(ranked)]] : []),
      ]),
      repairs.join(' '),
      credit ?? '',
    ],
  };
}
