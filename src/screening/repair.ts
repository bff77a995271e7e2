import { keepSpecimens, pickRows, type Dataset } from '../datasets/dataset';
import { matchingRows } from '../datasets/landmarks';
import { InputError, Question } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { counted } from '../support/words';
import { withAlignmentNoted } from './aligned';
import type { Collection, Repairs, SpecimenRecord } from './collection';
import { missingFinding, unusableFinding, type Finding } from './findings';
import { completed, recordsAt } from './missing';
import { screened } from './oddities';
import { formsOutline } from './outline';
import { duplicatesFinding, stillFinding } from './redundant';
import { withSubjectFromIds } from './subjects';

function packed(collection: Collection, records: SpecimenRecord[]): Dataset {
  const { records: all, missingCodes: _codes, ...shared } = collection;
  const places = new Map(all.map(({ id }, i) => [id, i]));
  const coordinates = new Float64Array(records.length * collection.rows * collection.dimensions);
  records.forEach((record, i) => coordinates.set(record.coordinates, i * record.coordinates.length));
  const measured = { ...shared, count: records.length, coordinates };
  const kept = records.map(({ id }) => places.get(id) ?? -1);
  return {
    ...measured,
    ids: records.map(({ id }) => id),
    covariates: collection.covariates.map((column) => pickRows(column, kept)),
    outline: collection.outline ?? (collection.kind === 'landmarks' && formsOutline(measured)),
  };
}

/** New specimens with the landmarks of the data that they are like, in its order. Undefined if they cannot have them. */
function conformed(collection: Collection, records: SpecimenRecord[], like: Dataset) {
  const comparable = [like, collection].every(
    ({ kind, dimensions }) => kind === 'landmarks' && dimensions === like.dimensions,
  );
  const chosen = comparable && matchingRows(like, collection);
  if (!chosen) return undefined;
  const { rows, links, outline, landmarkNames, landmarkNumbers, droppedLandmarks } = like;
  return {
    collection: { ...collection, rows, links, outline, landmarkNames, landmarkNumbers, droppedLandmarks },
    records: recordsAt(collection, records, chosen),
  };
}

const LEFT_OUT = { still: 'Still clips', duplicates: 'Exact copies of another specimen' };

/**
 * What screening finds in what was read, and the data set that the repairs leave. `dataset` throws while a finding
 * that needs a decision has none, and adds to `findings` those that show only once the specimens are whole. A finding
 * that is left as it is becomes a warning; `cautions` gives the other warnings.
 */
export function repaired(found: Collection | Dataset, repairs: Repairs) {
  const findings: Finding[] = [];
  const steps = [...(found.repairs ?? [])];
  let distances: number[] = [];
  let cautions: string[] = [];
  let like: Dataset | undefined;

  function fromRecords(read: Collection): () => Dataset {
    const unusable = unusableFinding(read);
    const refused = new Set(unusable?.ids);
    const usable = read.records.filter(({ id }) => !refused.has(id));
    const matched = repairs.like && conformed(read, usable, repairs.like);
    like = matched && repairs.like;
    const { collection, records } = matched ?? { collection: read, records: usable };
    const missing = missingFinding(collection, records);
    findings.push(...[unusable, missing].filter((finding) => finding !== undefined));
    // A fitted curve needs all of its landmarks, so a new specimen's can only be estimated.
    const decided: Repairs = { ...repairs, like, ...(like && { missing: 'estimate' }) };

    return () => {
      const open = findings.find(({ kind }) => !decided[kind]);
      const tooFew =
        collection.kind === 'landmarks' && collection.rows < 3
          ? ` Also, ${counted(collection.rows, 'landmark is', 'landmarks are')} too few for a shape.`
          : '';
      if (open) throw new Question(open.kind, open.message + tooFew);
      if (unusable) steps.push(`Specimens with unusable records (${refused.size}) were left out.`);
      const whole = missing
        ? completed(collection, records, decided)
        : { collection, records, step: undefined };
      if (whole.step) steps.push(whole.step);
      if (whole.records.length === 0) throw new InputError(`${collection.name}: no specimen is left.`);
      const dataset = packed(whole.collection, whole.records);
      return missing && like
        ? {
            ...dataset,
            warnings: [
              ...dataset.warnings,
              `${missing.message} An estimate from the fitted specimens was used.`,
            ],
          }
        : dataset;
    };
  }

  /** Leaves out the specimens of a finding if asked to. */
  function withFinding(dataset: Dataset, kind: keyof typeof LEFT_OUT, finding: Finding | undefined): Dataset {
    if (!finding) return dataset;
    findings.push(finding);
    if (!repairs[kind]) return dataset;
    const dropped = new Set(finding.ids);
    if (dropped.size === dataset.count) throw new InputError(`${dataset.name}: no specimen is left.`);
    steps.push(`${LEFT_OUT[kind]} (${dropped.size}) were left out.`);
    return keepSpecimens(
      dataset,
      indicesWhere(dataset.count, (i) => !dropped.has(dataset.ids[i])),
    );
  }

  const assembled = 'records' in found ? fromRecords(found) : () => found;

  function dataset(): Dataset {
    let result = assembled();
    const decided = findings.length;
    result = withFinding(result, 'still', stillFinding(result));
    if (!repairs.like) result = withFinding(result, 'duplicates', duplicatesFinding(result));
    if (result.kind === 'landmarks' && result.rows > 2)
      ({ dataset: result, distances } = screened(
        withAlignmentNoted(result),
        { ...repairs, like },
        findings,
        steps,
      ));
    result = withSubjectFromIds({ ...result, repairs: steps });
    cautions = result.warnings;
    const left = findings.slice(decided).filter(({ kind }) => !repairs[kind]);
    return { ...result, warnings: [...cautions, ...left.map(({ message }) => message)] };
  }

  return { findings, dataset, distances: () => distances, cautions: () => cautions };
}
