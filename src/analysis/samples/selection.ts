import { findColumn, numbersOf } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { option, type Values } from '../../options/option';
import { repeatedText } from '../../options/types';
import { dominanceWarning } from '../../screening/dominance';
import { InputError } from '../../support/errors';
import { indicesWhere } from '../../support/numbers';
import { counted, listed } from '../../support/words';
import { describeFilter, FILTERS, type Filter } from './filters';

export const SELECTION_OPTIONS = {
  where: option(FILTERS, {
    default: [],
    help: 'keep only these specimens; also column=low..high; may be repeated',
  }),
  exclude: option(repeatedText('id'), { default: [], help: 'leave out a specimen; may be repeated' }),
};

type Selection = Values<typeof SELECTION_OPTIONS>;

function testOf(
  dataset: Dataset,
  { column, values, low = -Infinity, high = Infinity }: Filter,
): (row: number) => boolean {
  if (values) {
    const filtered = findColumn(dataset, column);
    const wanted = new Set([...values, ...values.filter(Boolean).map(Number).filter(Number.isFinite)]);
    return (row) => wanted.has(filtered.text[row]) || wanted.has(filtered.values?.[row] ?? NaN);
  }
  const numbers = numbersOf(dataset, column);
  return (row) => numbers[row] >= low && numbers[row] <= high;
}

/** The rows that pass every filter and are not excluded. */
export function selectedRows(dataset: Dataset, { where, exclude }: Selection): number[] {
  const tests = where.map((filter) => testOf(dataset, filter));
  const excluded = new Set(exclude);
  return indicesWhere(
    dataset.count,
    (i) => !excluded.has(dataset.ids[i]) && tests.every((passes) => passes(i)),
  );
}

/** The selected rows that have a value in every column named, and a warning for those that lack one. */
export function usableRows(dataset: Dataset, settings: Selection, needed: (string | undefined)[]) {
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
      ? [`Left out ${counted(lacking.length, 'specimen')} with no ${name}: ${listed(lacking, 3)}.`]
      : [];
  });
  const rows = selected.filter((i) => columns.every(({ text }) => text[i] !== ''));
  if (rows.length === 0) {
    const cause = columns.find(({ flaw }) => flaw)?.flaw;
    throw new InputError(
      `${dataset.name}: no specimen has ${listed(columns.map(({ name }) => name))}${cause ? `: ${cause}` : '.'}`,
    );
  }
  return {
    rows,
    warnings: [...warnings, ...columns.flatMap((column) => dominanceWarning(column, rows, dataset.ids))],
  };
}
