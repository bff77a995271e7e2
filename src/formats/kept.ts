import type { Column, Dataset } from '../datasets/dataset';
import { SIZE_COLUMNS } from '../datasets/sizes';
import type { Collection } from '../screening/collection';
import { joinSheets } from './join';
import { withoutInferredAges } from './oasis';
import type { ReadOptions } from './options';
import type { Batch, Sheet } from './reader';

// Data from a project has no files to read again. It stands in for them, so that its roles can be changed and its
// tables added to or replaced.

/** The size columns are worked out again when the data opens. */
const withoutSizes = (columns: Column[]): Column[] =>
  SIZE_COLUMNS.every((name) => columns.some((column) => column.name === name))
    ? columns.filter(({ name }) => !SIZE_COLUMNS.includes(name))
    : columns;

/** A data set as one file's specimens. Clips have no coordinates, and give only their IDs and columns. */
export function keptPart(file: string, dataset: Dataset): Batch {
  const { kind, rows, dimensions, coordinates, ids, links, outline, yDown } = dataset;
  const size = rows * dimensions;
  const labels = dataset.landmarkNames;
  const specimens = ids.map((id, i) => ({
    id,
    labels,
    coordinates: coordinates.slice(i * size, (i + 1) * size),
  }));
  const columns = withoutSizes(dataset.covariates);
  return {
    file,
    kind: kind === 'clips' ? 'bases' : kind,
    dimensions,
    specimens,
    columns,
    links,
    outline,
    yDown,
  };
}

/** What is known of a data set besides its specimens and columns. */
export function withKept(collection: Collection, dataset: Dataset, { columns = [] }: Batch): Collection {
  const { count: _count, coordinates: _coordinates, ids: _ids, paths: _paths, ...known } = dataset;
  const hasAges = columns.some(({ name }) => name === 'age');
  return {
    ...(dataset.rows === collection.rows && known),
    ...collection,
    name: dataset.name,
    sizeless: dataset.sizeless ?? collection.sizeless,
    credit: hasAges ? dataset.credit : withoutInferredAges(dataset.credit),
    repairs: [...(dataset.repairs ?? []), ...(collection.repairs ?? [])],
  };
}

/** Clips with tables joined to them: by clip, or for windows by the recording that each was cut from. */
export function keptClips(
  dataset: Dataset,
  { file, columns = [] }: Batch,
  sheets: Sheet[],
  options: ReadOptions,
): Dataset {
  const { ids } = dataset;
  const recordings = ids.map((id) => id.replace(/, frames \d+–\d+$/, ''));
  const joined = joinSheets(sheets, columns, [ids, recordings], ids, options, () => [file]);
  return {
    ...dataset,
    covariates: joined.columns,
    warnings: joined.warnings,
    repairs: [...(dataset.repairs ?? []), ...joined.repairs],
  };
}
