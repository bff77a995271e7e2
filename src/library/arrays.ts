import { numberColumn, type Column, type Dataset } from '../datasets/dataset';
import { fromRows, type Matrix } from '../linalg/matrix';
import { basisOf } from '../spaces/subspace';
import { aboutSpecimen, InputError } from '../support/errors';
import { checkSize } from '../support/limits';

type Rows = readonly (readonly number[])[];

export interface Arrays {
  /** Whether a specimen's rows are landmarks, or its columns span a subspace. */
  kind: 'landmarks' | 'bases';
  specimens: readonly Rows[];
  /** A value for each specimen. NaN or an empty string is missing. */
  covariates?: Record<string, readonly number[] | readonly string[]>;
}

function checkRows(rows: Rows, like: Rows): void {
  const width = like.at(0)?.length;
  if (!width || rows.length !== like.length || rows.some((row) => row.length !== width))
    throw new InputError(`is not ${like.length} rows of ${width || 'some'} numbers`);
  if (!rows.every((row) => row.every(Number.isFinite)))
    throw new InputError('has a value that is not a number');
}

/** The subspace that the columns of a matrix span. The matrix is given row by row. */
export const span = (rows: Rows): Matrix =>
  aboutSpecimen(
    'matrix',
    () => {
      checkRows(rows, rows);
      return basisOf(fromRows(rows));
    },
    'The',
  );

/** A data set from numbers in memory. Its specimens are named 1, 2, 3… */
export function datasetOf({ kind, specimens, covariates = {} }: Arrays): Dataset {
  const first = specimens.at(0);
  if (!first) throw new InputError('There are no specimens.');
  const ids = specimens.map((_, i) => String(i + 1));
  specimens.forEach((rows, i) => aboutSpecimen(ids[i], () => checkRows(rows, first)));
  checkSize(ids.length, first.length, first[0].length);
  const columns = Object.entries(covariates).map(([name, values]): Column => {
    if (values.length !== ids.length)
      throw new InputError(`Covariate ${name} has ${values.length} values for ${ids.length} specimens.`);
    return values.every((value) => typeof value === 'number')
      ? numberColumn(name, values)
      : { name, text: values.map(String) };
  });
  return {
    name: 'The data',
    kind,
    count: ids.length,
    rows: first.length,
    dimensions: first[0].length,
    coordinates: Float64Array.from(specimens.flat(2)),
    ids,
    covariates: columns,
    warnings: [],
  };
}
