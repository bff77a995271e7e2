import { range } from 'd3-array';
import { centroidSize } from '../spaces/size';
import { specimenAt } from '../spaces/space';
import { numberColumn, type Dataset } from './dataset';

export const SIZE_COLUMNS = ['centroid size', 'log centroid size'];

/**
 * Adds centroid size and its logarithm as covariates, for allometry. If sizes mean nothing, both columns
 * are empty and `flaw` says why.
 */
export function withSizes(dataset: Dataset): Dataset {
  if (
    dataset.kind !== 'landmarks' ||
    dataset.covariates.some(({ name }) => SIZE_COLUMNS.includes(name.toLowerCase()))
  )
    return dataset;
  const sizes = range(dataset.count).map((i) => centroidSize(specimenAt(dataset, i)));
  const columns = [sizes, sizes.map(Math.log)].map((values, k) =>
    dataset.sizeless
      ? {
          name: SIZE_COLUMNS[k],
          text: sizes.map(() => ''),
          flaw: `${dataset.sizeless}, so their sizes are not comparable.`,
        }
      : numberColumn(SIZE_COLUMNS[k], values),
  );
  return { ...dataset, covariates: [...dataset.covariates, ...columns] };
}
