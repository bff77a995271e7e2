import type { Column, Dataset } from '../datasets/dataset';
import { InputError } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { counted, listed, plain } from '../support/words';
import type { Filter, Settings } from './settings';

export const spelling = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');

export function findColumn({ name: source, covariates }: Dataset, name: string): Column {
  const column =
    covariates.find((own) => own.name === name) ??
    covariates.find((own) => spelling(own.name) === spelling(name));
  if (column) return column;
  const known =
    covariates.length > 0
      ? `It has ${listed(
          covariates.map((own) => own.name),
          20,
        )}`
      : 'It has no covariates: add a table of them';
  throw new InputError(`${source} has no column ${name}. ${known}.`);
}

export function numbersOf(dataset: Dataset, name: string): Float64Array {
  const { values, flaw, text } = findColumn(dataset, name);
  if (values) return values;
  const example = text.find(Boolean);
  const cause = flaw ?? (example ? `it holds words such as “${example}”.` : 'it is empty.');
  throw new InputError(`${dataset.name}: column ${name} cannot be used as numbers: ${cause}`);
}

function testOf(
  dataset: Dataset,
  { column, values, low = -Infinity, high = Infinity }: Filter,
): (row: number) => boolean {
  if (values) {
    const own = findColumn(dataset, column);
    const wanted = new Set([...values, ...values.filter(Boolean).map(Number).filter(Number.isFinite)]);
    return (row) => wanted.has(own.text[row]) || wanted.has(own.values?.[row] ?? NaN);
  }
  const numbers = numbersOf(dataset, column);
  return (row) => numbers[row] >= low && numbers[row] <= high;
}

/** The rows that pass every filter and are not excluded. */
export function selectedRows(
  dataset: Dataset,
  { where, exclude }: Pick<Settings, 'where' | 'exclude'>,
): number[] {
  const tests = where.map((filter) => testOf(dataset, filter));
  const excluded = new Set(exclude);
  return indicesWhere(
    dataset.count,
    (i) => !excluded.has(dataset.ids[i]) && tests.every((passes) => passes(i)),
  );
}

export function describeFilter({ column, values, low, high }: Filter): string {
  if (values) return `${column} ${listed(values).replace(/ and ([^,]*)$/, ' or $1') || 'none'}`;
  return `${column}${low === undefined ? '' : ` from ${plain(low)}`}${high === undefined ? '' : ` up to ${plain(high)}`}`;
}

/** The selected rows that have a value in every column named, and a warning for those that lack one. */
export function usableRows(dataset: Dataset, settings: Settings, needed: (string | undefined)[]) {
  const known = new Set(settings.exclude.length > 0 ? dataset.ids : []);
  const unknown = settings.exclude.filter((id) => !known.has(id));
  if (unknown.length > 0)
    throw new InputError(`${dataset.name} has no specimen ${listed(unknown)} to exclude.`);
  const selected = selectedRows(dataset, settings);
  if (selected.length === 0)
    throw new InputError(
      `No specimen is left${settings.where.length > 0 ? ` with ${listed(settings.where.map(describeFilter))}` : ''}.`,
    );

  const columns = needed.filter((name) => name !== undefined).map((name) => findColumn(dataset, name));
  const warnings = columns.flatMap(({ name, text }) => {
    const lacking = selected.filter((i) => text[i] === '').map((i) => dataset.ids[i]);
    return lacking.length > 0
      ? [`Left out ${counted(lacking.length, 'specimen')} with no ${name}: ${listed(lacking)}.`]
      : [];
  });
  const rows = selected.filter((i) => columns.every(({ text }) => text[i] !== ''));
  if (rows.length === 0)
    throw new InputError(`${dataset.name}: no specimen has ${listed(columns.map(({ name }) => name))}.`);
  return { rows, warnings };
}
