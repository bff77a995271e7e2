import { InputError } from '../support/errors';
import { listed } from '../support/words';
import type { Column, Dataset } from './dataset';

/** A name in normal form, so that matching ignores case and treats spaces, dashes and underscores alike. */
export const normalizeName = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');

export const columnNamed = ({ covariates }: Dataset, name: string): Column | undefined =>
  covariates.find((column) => column.name === name) ??
  covariates.find((column) => normalizeName(column.name) === normalizeName(name));

/** As `columnNamed`, with an error that lists the columns if there is none. */
export function findColumn(dataset: Dataset, name: string): Column {
  const { name: source, covariates } = dataset;
  const found = columnNamed(dataset, name);
  if (found) return found;
  const known =
    covariates.length > 0
      ? `It has ${listed(
          covariates.map((column) => column.name),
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

const levelCounts = new WeakMap<string[], number>();

/** The number of distinct values in a column. It is cached, because the panels need it on every render. */
export function levelsOf({ text }: Column): number {
  if (!levelCounts.has(text)) levelCounts.set(text, new Set(text.filter(Boolean)).size);
  return levelCounts.get(text) ?? 0;
}
