import { coordinatesAt, keptLandmarks, landmarkLabel } from '../datasets/landmarks';
import { typicalShape, unitShape } from '../spaces/procrustes';
import { specimenAt } from '../spaces/space';
import { InputError } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { counted, listed } from '../support/words';
import type { Collection, Repairs, SpecimenRecord } from './collection';
import { missingIn } from './findings';
import { estimateMissing, typicalOf } from './shapes';

/** The records with only these of the collection's landmarks. */
export const recordsAt = (
  { rows, dimensions }: Collection,
  records: SpecimenRecord[],
  chosen: number[],
): SpecimenRecord[] =>
  records.map((record) => ({
    ...record,
    coordinates: coordinatesAt({ rows, dimensions, coordinates: record.coordinates }, chosen),
  }));

interface Completed {
  collection: Collection;
  records: SpecimenRecord[];
  /** What was done, for a methods paragraph. */
  step: string;
}

/** Makes every record complete. New specimens are estimated from the typical shape of the data that they are `like`. */
export function completed(
  collection: Collection,
  records: SpecimenRecord[],
  { missing, like }: Repairs,
): Completed {
  const { rows, dimensions, name } = collection;
  const gapsOf = (record: SpecimenRecord) => missingIn(record, dimensions);
  const complete = records.filter((record) => gapsOf(record).length === 0);
  const gapped = records.length - complete.length;
  if (missing === 'drop-specimens')
    return {
      collection,
      records: complete,
      step: `Specimens with missing landmarks (${gapped}) were left out.`,
    };
  if (missing === 'drop-landmarks') {
    const lost = new Set(records.flatMap(gapsOf));
    const kept = indicesWhere(rows, (row) => !lost.has(row));
    if (kept.length < 3)
      throw new InputError(
        `${name}: dropping every landmark that some specimen lacks leaves ${kept.length}.`,
      );
    const labels = indicesWhere(rows, (row) => lost.has(row)).map((row) => landmarkLabel(collection, row));
    return {
      collection: { ...collection, ...keptLandmarks(collection, kept) },
      records: recordsAt(collection, records, kept),
      step: `${lost.size === 1 ? 'Landmark' : 'Landmarks'} ${listed(labels, 20)}, which some specimen lacked, ${lost.size === 1 ? 'was' : 'were'} left out.`,
    };
  }
  const sparse = records.find((record) => rows - gapsOf(record).length <= dimensions);
  if (sparse)
    throw new InputError(
      `${sparse.file}: specimen ${sparse.id} has too few landmarks to estimate the rest from. ${like ? 'Leave it out' : 'Drop the specimens instead'}.`,
    );
  if (!like && complete.length === 0)
    throw new InputError(
      `${name}: estimating a landmark needs a complete specimen, and there is none. Drop the landmarks instead.`,
    );
  const reference = like
    ? typicalOf(like)
    : typicalShape(complete.length, (i) =>
        unitShape(specimenAt({ ...complete[i], count: 1, rows, dimensions }, 0)),
      );
  return {
    collection,
    records: records.map((record) =>
      gapsOf(record).length > 0
        ? { ...record, coordinates: estimateMissing(record.coordinates, reference) }
        : record,
    ),
    step: `Missing landmarks of ${counted(gapped, 'specimen')} were estimated by thin-plate spline from the typical complete shape.`,
  };
}
