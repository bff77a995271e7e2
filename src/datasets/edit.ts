import { range } from 'd3-array';
import { transpose, type Matrix } from '../linalg/matrix';
import { indicesWhere } from '../support/numbers';
import { keepSpecimens, numberColumn, type Dataset } from './dataset';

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

/** Adds a specimen, last, that has a value for one covariate and none for the others. */
export function withSpecimenAdded(dataset: Dataset, specimen: Matrix, name: string, value: number): Dataset {
  const taken = new Set(dataset.ids);
  let number = dataset.count + 1;
  while (taken.has(`s${number}`)) number++;
  const id = `s${number}`;
  // A row past the end comes out empty.
  const longer = { ...keepSpecimens(dataset, range(dataset.count + 1)), ids: [...dataset.ids, id] };
  return withCovariateSet(withSpecimenMoved(longer, id, specimen), id, name, value);
}
