import { max, range } from 'd3-array';
import { transpose, type Matrix } from '../linalg/matrix';
import { specimenAt } from '../spaces/space';
import { InputError } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { keepSpecimens, numberColumn, indexById, type Dataset } from './dataset';

export function withSpecimenMoved(dataset: Dataset, id: string, specimen: Matrix): Dataset {
  const index = dataset.ids.indexOf(id);
  if (index < 0) return dataset;
  const coordinates = dataset.coordinates.slice();
  coordinates.set(transpose(specimen).data, index * specimen.data.length);
  return { ...dataset, coordinates };
}

export function withCovariateSet(dataset: Dataset, id: string, name: string, value: number): Dataset {
  const index = dataset.ids.indexOf(id);
  const covariates = dataset.covariates.map((column) =>
    column.name === name && column.values && index >= 0
      ? numberColumn(name, column.values.with(index, value), column.unit)
      : column,
  );
  return { ...dataset, covariates };
}

export const withoutSpecimen = (dataset: Dataset, id: string): Dataset =>
  keepSpecimens(
    dataset,
    indicesWhere(dataset.count, (i) => dataset.ids[i] !== id),
  );

/** An ID numbered above every ID in use, so that replaying the edits puts the specimens in the same order. */
const nextId = ({ ids }: Dataset): string =>
  `s${1 + (max(ids, (id) => Number(/^s(\d+)$/.exec(id)?.[1])) ?? 0)}`;

/** Adds a specimen, last, that has a value for one covariate and none for the others. */
export function withSpecimenAdded(
  dataset: Dataset,
  specimen: Matrix,
  name: string,
  value: number,
  id = nextId(dataset),
): Dataset {
  // The last index is out of range, so `keepSpecimens` appends an empty specimen.
  const longer = { ...keepSpecimens(dataset, range(dataset.count + 1)), ids: [...dataset.ids, id] };
  return withCovariateSet(withSpecimenMoved(longer, id, specimen), id, name, value);
}

/** The user's change to one specimen of a simulated data set. `value` is its first covariate. */
export interface Edit {
  id: string;
  removed?: boolean | undefined;
  value?: number | undefined;
  coordinates?: number[] | undefined;
}

export function editsBetween(before: Dataset, after: Dataset): Edit[] {
  const size = before.rows * before.dimensions;
  const [indexBefore, kept] = [indexById(before.ids), new Set(after.ids)];
  const partsOf = ({ coordinates, covariates }: Dataset, i: number) => ({
    value: covariates.at(0)?.values?.[i],
    coordinates: coordinates.subarray(i * size, (i + 1) * size),
  });
  const changes = after.ids.flatMap((id, i): Edit[] => {
    const [now, was] = [
      partsOf(after, i),
      indexBefore.has(id) ? partsOf(before, indexBefore.get(id) ?? 0) : undefined,
    ];
    const moved = now.coordinates.some((value, k) => value !== was?.coordinates[k]);
    return moved || now.value !== was?.value
      ? [{ id, value: now.value, coordinates: moved ? [...now.coordinates] : undefined }]
      : [];
  });
  return [...before.ids.filter((id) => !kept.has(id)).map((id) => ({ id, removed: true })), ...changes];
}

export function withEdits(simulated: Dataset, edits: Edit[]): Dataset {
  const { rows, dimensions, covariates } = simulated;
  const name = covariates.at(0)?.name ?? '';
  return edits.reduce((dataset, { id, removed, value = NaN, coordinates }) => {
    if (removed) return withoutSpecimen(dataset, id);
    if (!coordinates) return withCovariateSet(dataset, id, name, value);
    if (coordinates.length !== rows * dimensions || dimensions === 0) throw new InputError('it is damaged.');
    const specimen = specimenAt(
      { count: 1, rows, dimensions, coordinates: Float64Array.from(coordinates) },
      0,
    );
    return dataset.ids.includes(id)
      ? withCovariateSet(withSpecimenMoved(dataset, id, specimen), id, name, value)
      : withSpecimenAdded(dataset, specimen, name, value, id);
  }, simulated);
}
