import type { Curve } from '../regression/curve';
import type { Measurements } from '../spaces/space';
import type { SpaceName } from '../spaces/spaces';
import { pick } from '../support/numbers';

/** One covariate, with an entry for each specimen. */
export interface Column {
  name: string;
  /** As written; empty where missing. */
  text: string[];
  /** For a column of numbers; NaN where missing. */
  values?: Float64Array | undefined;
  unit?: string | undefined;
  /** Why a column that is mostly numbers could not be read as numbers. */
  flaw?: string | undefined;
}

/** Specimens as measured, before any space is chosen. Plain data that is never changed in place. */
export interface Dataset extends Measurements {
  name: string;
  /** Whether a specimen's rows are landmarks, or its columns span a subspace. */
  kind: 'landmarks' | 'bases';
  /** Unique. */
  ids: string[];
  covariates: Column[];
  warnings: string[];
  simulated?: boolean;
  /** The landmarks run round a closed outline, in order. */
  outline?: boolean;
  /** y grows downwards, as in an image. */
  yDown?: boolean;
  credit?: string;
  /** The curve that a simulation drew its samples around. */
  truth?: Curve;
}

export const defaultSpace = ({ kind }: Dataset): SpaceName => (kind === 'landmarks' ? 'affine' : 'subspace');

export const numberColumn = (name: string, values: Iterable<number>, unit?: string): Column => {
  const numbers = Float64Array.from(values);
  return {
    name,
    text: Array.from(numbers, (value) => (Number.isNaN(value) ? '' : String(value))),
    values: numbers,
    unit,
  };
};

export const pickRows = (column: Column, rows: readonly number[]): Column => ({
  ...column,
  text: rows.map((i) => column.text[i] ?? ''),
  values: column.values && pick(column.values, rows),
});

/** The same data set with only these specimens, in this order. */
export function keepSpecimens(dataset: Dataset, kept: readonly number[]): Dataset {
  const size = dataset.rows * dataset.dimensions;
  const coordinates = new Float64Array(kept.length * size);
  kept.forEach((i, k) => coordinates.set(dataset.coordinates.subarray(i * size, (i + 1) * size), k * size));
  return {
    ...dataset,
    count: kept.length,
    coordinates,
    ids: kept.map((i) => dataset.ids[i]),
    covariates: dataset.covariates.map((column) => pickRows(column, kept)),
  };
}
