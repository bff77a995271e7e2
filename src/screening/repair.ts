import { range } from 'd3-array';
import { pickRows, type Dataset } from '../datasets/dataset';
import { typicalShape, unitShape } from '../spaces/procrustes';
import { specimenAt } from '../spaces/space';
import { InputError, Question } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { counted } from '../support/words';
import type { Collection, Repairs, SpecimenRecord } from './collection';
import { missingFinding, missingIn, unusableFinding } from './findings';
import { screened } from './oddities';
import { formsOutline } from './outline';
import { estimateMissing } from './shapes';
import { withSubjectFromIds } from './subjects';

/** The landmarks that are kept, and the records with only those, each complete. */
function withoutMissing(
  { rows, dimensions, name }: Collection,
  records: SpecimenRecord[],
  how: NonNullable<Repairs['missing']>,
) {
  const gapsOf = (record: SpecimenRecord) => missingIn(record, dimensions);
  const complete = records.filter((record) => gapsOf(record).length === 0);
  if (how === 'drop-specimens') return { landmarks: range(rows), records: complete };
  if (how === 'drop-landmarks') {
    const lost = new Set(records.flatMap(gapsOf));
    const landmarks = indicesWhere(rows, (i) => !lost.has(i));
    if (landmarks.length < 3)
      throw new InputError(
        `${name}: dropping every landmark that some specimen lacks leaves ${landmarks.length}.`,
      );
    return {
      landmarks,
      records: records.map((record) => ({
        ...record,
        coordinates: record.coordinates.filter((_, k) => !lost.has(Math.floor(k / dimensions))),
      })),
    };
  }
  const sparse = records.find((record) => rows - gapsOf(record).length <= dimensions);
  if (sparse)
    throw new InputError(
      `${sparse.file}: specimen ${sparse.id} has too few landmarks to estimate the rest from. Drop the specimens instead.`,
    );
  if (complete.length === 0)
    throw new InputError(
      `${name}: estimating a landmark needs a complete specimen, and there is none. Drop the landmarks instead.`,
    );
  const reference = typicalShape(complete.length, (i) =>
    unitShape(specimenAt({ ...complete[i], count: 1, rows, dimensions }, 0)),
  );
  return {
    landmarks: range(rows),
    records: records.map((record) =>
      gapsOf(record).length > 0
        ? { ...record, coordinates: estimateMissing(record.coordinates, reference) }
        : record,
    ),
  };
}

function packed(collection: Collection, records: SpecimenRecord[], landmarks: number[]): Dataset {
  const { records: all, missingCodes: _codes, joins: _joins, ...shared } = collection;
  const places = new Map(all.map(({ id }, i) => [id, i]));
  const coordinates = new Float64Array(records.length * landmarks.length * collection.dimensions);
  records.forEach((record, i) => coordinates.set(record.coordinates, i * record.coordinates.length));
  const measured = {
    count: records.length,
    rows: landmarks.length,
    dimensions: collection.dimensions,
    coordinates,
  };
  const renumbered = new Map(landmarks.map((landmark, k) => [landmark, k]));
  return {
    ...shared,
    ...measured,
    ids: records.map(({ id }) => id),
    covariates: collection.covariates.map((column) =>
      pickRows(
        column,
        records.map(({ id }) => places.get(id) ?? -1),
      ),
    ),
    links: collection.links
      ?.map(([a, b]): [number, number] => [renumbered.get(a) ?? -1, renumbered.get(b) ?? -1])
      .filter((ends) => !ends.includes(-1)),
    outline: collection.outline ?? (collection.kind === 'landmarks' && formsOutline(measured)),
  };
}

/**
 * What screening finds in a collection, and the data set that the repairs leave. `dataset` throws while a finding
 * that needs a decision has none.
 */
export function repaired(collection: Collection, repairs: Repairs) {
  const unusable = unusableFinding(collection);
  const refused = new Set(unusable?.ids);
  const usable = collection.records.filter(({ id }) => !refused.has(id));
  const missing = missingFinding(collection, usable);
  const findings = [unusable, missing].filter((finding) => finding !== undefined);
  const steps = [...(collection.repairs ?? [])];
  let distances: number[] = [];

  function dataset(): Dataset {
    const open = findings.find(({ kind }) => (kind === 'unusable' || kind === 'missing') && !repairs[kind]);
    const tooFew =
      collection.kind === 'landmarks' && collection.rows < 3
        ? `; also, ${counted(collection.rows, 'landmark is', 'landmarks are')} too few for a shape`
        : '';
    if (open) throw new Question(open.kind, open.message.replace(/\.$/, `${tooFew}.`));
    if (unusable) steps.push(`Specimens with unusable records (${refused.size}) were left out.`);

    const { records, landmarks } =
      missing && repairs.missing
        ? withoutMissing(collection, usable, repairs.missing)
        : { records: usable, landmarks: range(collection.rows) };
    if (missing && repairs.missing) {
      const done = {
        'drop-specimens': `Specimens with missing landmarks (${missing.ids.length}) were left out.`,
        'drop-landmarks': `Landmarks that some specimen lacked (${collection.rows - landmarks.length}) were left out.`,
        estimate: `Missing landmarks of ${counted(missing.ids.length, 'specimen')} were estimated by thin-plate spline from the typical complete shape.`,
      };
      steps.push(done[repairs.missing]);
    }
    if (records.length === 0) throw new InputError(`${collection.name}: no specimen is left.`);

    let result = packed(collection, records, landmarks);
    if (result.kind === 'landmarks' && result.rows > 2)
      ({ dataset: result, distances } = screened(result, repairs, findings, steps));
    return withSubjectFromIds({ ...result, repairs: steps });
  }

  return { findings, dataset, distances: () => distances };
}
