import { cross, range } from 'd3-array';
import { measuresOf, shapesAlong, shapesOf } from '../analysis/describe/shapes';
import { levelAt } from '../analysis/describe/statistics';
import type { FitResult } from '../analysis/fitting/fit';
import type { Request } from '../analysis/settings/request';
import type { LandmarkTest } from '../analysis/studies/landmarks';
import { columnNamed } from '../datasets/columns';
import { indexById, type Dataset } from '../datasets/dataset';
import { landmarkLabel, landmarkNumber } from '../datasets/landmarks';
import { toRows, type Matrix } from '../linalg/matrix';
import { cellOf, csvOf, type Cell } from './csv';
import type { Results } from './results';

export interface Named {
  id: string;
  /** In the order of the covariates' names. */
  values: Cell[];
  shape: Matrix;
}

/** A wide table, which the readers take back. */
export function shapesCsv(dataset: Dataset, covariates: string[], shapes: Named[]): string {
  const { rows, cols } = shapes[0].shape;
  const header = [
    'id',
    ...covariates,
    ...cross(range(rows), range(cols), (i, axis) => `${'xyz'[axis]}${landmarkNumber(dataset, i)}`),
  ];
  return csvOf(dataset, [
    header,
    ...shapes.map(({ id, values, shape }) => [id, ...values, ...toRows(shape).flat()]),
  ]);
}

/** TPS has no place for the landmarks' names or numbers, so a comment lists them. */
export function shapesTps(dataset: Dataset, shapes: Named[]): string {
  const { simulated, rows, landmarkNames, landmarkNumbers } = dataset;
  const labels = (landmarkNames ?? landmarkNumbers) && range(rows).map((row) => landmarkLabel(dataset, row));
  const comment = [simulated && 'simulated', labels && `landmarks ${labels.join(', ')}`]
    .filter(Boolean)
    .join('; ');
  const oneLine = (text: string) => text.replace(/[\r\n\u2028\u2029]+/g, ' ');
  const record = ({ id, shape }: Named) => [
    `${shape.cols === 3 ? 'LM3' : 'LM'}=${shape.rows}`,
    ...toRows(shape).map((row) => row.join(' ')),
    `ID=${oneLine(id)}`,
    ...(comment ? [`COMMENT=${oneLine(comment)}`] : []),
  ];
  return `${shapes.flatMap(record).join('\n')}\n`;
}

/** The fit, at its fitted size, at the values that were asked for, at eleven across its range, or at each level. */
export function synthesized(request: Request, fit: FitResult): Named[] {
  const { at } = request.settings;
  const shapes = shapesAlong(request, fit, at.length > 0 ? at : 11);
  return shapes.map(({ r, shape }) => {
    const level = levelAt(fit.curve, r);
    return { id: `${fit.by} ${level ?? Number(r.toPrecision(10))}`, values: [level ?? r], shape };
  });
}

/** A row for each specimen that was analysed: its covariates, and what the analysis found of it. */
export function specimensCsv({ request, fit, reduce, validation }: Results): string {
  const { dataset } = request;
  const { ids = [], residuals = [], pose } = fit ?? reduce ?? {};
  const rows = indexById(dataset.ids);
  const outliers = fit?.outliers && new Set(fit.outliers.ids);
  const scores = reduce ? toRows(reduce.modes.scores) : [];
  const { measuredOf } = shapesOf(request, pose);
  const columns: [string, (i: number) => Cell][] = [
    ['id', (i) => ids[i]],
    ...dataset.covariates.map((column): (typeof columns)[0] => [
      column.name,
      (i) => cellOf(column, rows.get(ids[i]) ?? 0),
    ]),
    ['residual (radians)', (i) => residuals[i]],
  ];
  if (outliers) columns.push(['outlier', (i) => outliers.has(ids[i])]);
  if (validation) columns.push([`held-out predicted ${validation.by}`, (i) => validation.predicted[i]]);
  for (const { name, of } of pose ? measuresOf(request) : [])
    if (!columnNamed(dataset, name)) columns.push([name, (i) => of(measuredOf(ids[i]))]);
  for (const k of range(reduce?.modes.scores.cols ?? 0))
    columns.push([`${reduce?.modes.noun ?? 'score'} ${k + 1}`, (i) => scores[i][k]]);
  return csvOf(dataset, [
    columns.map(([name]) => name),
    ...ids.map((_, i) => columns.map(([, cellAt]) => cellAt(i))),
  ]);
}

/** Which landmark each row of an exported shape is, where the files named them or some were left out. */
export const landmarksCsv = (dataset: Dataset): string =>
  csvOf(dataset, [
    ['row', 'number', 'name'],
    ...range(dataset.rows).map((row) => [
      row + 1,
      landmarkNumber(dataset, row),
      dataset.landmarkNames?.[row],
    ]),
  ]);

export const landmarkTestsCsv = (dataset: Dataset, { term, p, changing }: LandmarkTest): string =>
  csvOf(dataset, [
    ['landmark', 'name', 'term', 'family-wise p', 'changes'],
    ...p.map((value, row) => [
      landmarkNumber(dataset, row),
      dataset.landmarkNames?.[row],
      term,
      value,
      changing.includes(row) ? 'yes' : 'no',
    ]),
  ]);

export function measuresCsv(request: Request, fit: FitResult): string {
  const measures = measuresOf(request).filter(({ kind }) => kind !== 'size' || !fit.size?.isCovariate);
  const rows = shapesAlong(request, fit, 51).map(({ r, shape }) => [
    levelAt(fit.curve, r) ?? r,
    ...measures.map(({ of }) => of(shape)),
  ]);
  return csvOf(request.dataset, [[fit.by, ...measures.map(({ name }) => name)], ...rows]);
}
