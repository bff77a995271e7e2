import { numberColumn, type Column, type Dataset } from '../datasets/dataset';
import { checkKeys } from '../options/values';
import { withAlignmentNoted } from '../screening/aligned';
import { aboutSpecimen, InputError } from '../support/errors';
import { checkSize } from '../support/limits';

export type Rows = readonly (readonly number[])[];

export interface Arrays {
  /** Whether a specimen's rows are landmarks, or its columns span a subspace. */
  kind: 'landmarks' | 'bases';
  specimens: readonly Rows[];
  /** A value for each specimen. NaN, null and an empty string are missing. */
  covariates?: Record<string, ArrayLike<number | string | null | undefined>>;
}

export function checkRows(rows: Rows, like: Rows): void {
  if (!Array.isArray(rows) || !rows.every((row) => Array.isArray(row)))
    throw new InputError('is not a list of rows');
  const width = like.at(0)?.length;
  if (!width || rows.length !== like.length || rows.some((row) => row.length !== width))
    throw new InputError(`is not ${like.length} rows of ${width || 'some'} numbers`);
  if (!rows.every((row) => row.every(Number.isFinite)))
    throw new InputError('has a value that is not a number');
}

/** A data set from numbers in memory. Its specimens are named 1, 2, 3… */
export function datasetOf(arrays: Arrays): Dataset {
  checkKeys(['kind', 'specimens', 'covariates'], arrays);
  const { kind, specimens, covariates = {} } = arrays;
  if (kind !== 'landmarks' && kind !== 'bases') throw new InputError('kind must be landmarks or bases.');
  const first = (Array.isArray(specimens) ? (specimens as Rows[]) : []).at(0);
  if (!first) throw new InputError('There are no specimens.');
  const ids = specimens.map((_, i) => String(i + 1));
  specimens.forEach((rows, i) => aboutSpecimen(ids[i], () => checkRows(rows, first)));
  checkSize(ids.length, first.length, first[0].length);
  const columns = Object.entries(covariates).map(([name, given]): Column => {
    const values = Array.from<number | string | null | undefined>(given ?? []);
    if (values.length !== ids.length)
      throw new InputError(`Covariate ${name} has ${values.length} values for ${ids.length} specimens.`);
    if (!values.every((value) => typeof value !== 'string' || value === ''))
      return { name, text: values.map((value) => (Number.isNaN(value) ? '' : String(value ?? ''))) };
    const numbers = values.map((value) => (value === '' ? NaN : Number(value ?? NaN)));
    const infinite = numbers.findIndex((value) => Math.abs(value) === Infinity);
    if (infinite >= 0) throw new InputError(`Covariate ${name} is infinite for specimen ${ids[infinite]}.`);
    return numberColumn(name, numbers);
  });
  return withAlignmentNoted({
    name: 'The data',
    kind,
    count: ids.length,
    rows: first.length,
    dimensions: first[0].length,
    coordinates: Float64Array.from(specimens.flat(2)),
    ids,
    covariates: columns,
    warnings: [],
  });
}
