import { group } from 'd3-array';
import { landmarkLabel } from '../datasets/landmarks';
import type { Matrix } from '../linalg/matrix';
import { InputError } from '../support/errors';
import { counted, listed } from '../support/words';
import type { Collection, FindingKind, SpecimenRecord } from './collection';

/** Something that screening found, and the specimens that it concerns. */
export interface Finding {
  kind: FindingKind;
  message: string;
  ids: string[];
  /** A line for each of them, of which the message gives only the first few. */
  details: string[];
  /** A few of them, as they were read. */
  shapes?: Matrix[];
}

const labelOf = ({ number, name }: SpecimenRecord): string =>
  name === undefined || name === String(number) ? String(number) : `${number} (${name})`;

/** "specimen 4 (a.jpg)", "specimens 3 to 5", or for one to a file "specimens a and b". */
function named(records: SpecimenRecord[]): string {
  if (records.length === 1) return `specimen ${labelOf(records[0])}`;
  if (records.some(({ file }) => file !== records[0].file))
    return `specimens ${listed(
      records.map(({ id }) => id),
      3,
    )}`;
  const run = records.length > 2 && records.every(({ number }, k) => number === records[0].number + k);
  return `specimens ${run ? `${records[0].number} to ${records[0].number + records.length - 1}` : listed(records.map(labelOf), 3)}`;
}

const placeOf = (records: SpecimenRecord[], { name }: Collection): string =>
  records.every(({ file }) => file === records[0].file) ? records[0].file : name;

function flawOf(
  { flaw, coordinates, zeroScale }: SpecimenRecord,
  { rows, dimensions, kind }: Collection,
): string | undefined {
  const noun = kind === 'landmarks' ? 'landmark' : 'row';
  if (flaw) return flaw;
  if (coordinates.length === 0) return `has no ${noun}s`;
  if (coordinates.length !== rows * dimensions)
    return `has ${counted(coordinates.length / dimensions, noun)} where the others have ${rows}`;
  const infinite = coordinates.findIndex((value) => Math.abs(value) > 1e150);
  if (infinite >= 0) return `has an infinite value for ${noun} ${Math.floor(infinite / dimensions) + 1}`;
  if (kind !== 'landmarks' || coordinates.some((value, k) => value !== coordinates[k % dimensions]))
    return undefined;
  return `has all landmarks at ${coordinates.subarray(0, dimensions).join(' ')}${zeroScale ? ' and SCALE=0' : ''}`;
}

/** Records that cannot be a specimen: miscounted, of another size than the rest, or never digitised. */
export function unusableFinding(collection: Collection): Finding | undefined {
  const byFlaw = group(collection.records, (record) => flawOf(record, collection));
  byFlaw.delete(undefined);
  const records = [...byFlaw.values()].flat();
  if (records.length === 0) return undefined;
  const clauses = Array.from(
    byFlaw,
    ([flaw, flawed]) => `${flawed.length > 1 ? 'each of ' : ''}${named(flawed)} ${flaw}`,
  );
  const shown = clauses.length > 3 ? [...clauses.slice(0, 3), 'and others too'] : clauses;
  return {
    kind: 'unusable',
    ids: records.map(({ id }) => id),
    details: [...byFlaw].flatMap(([flaw, flawed]) => flawed.map(({ id }) => `${id} ${flaw}`)),
    message: `${placeOf(records, collection)}: ${shown.join('; ')}.`,
  };
}

/** The landmarks, from 0, that lack a coordinate. */
export function missingIn({ coordinates }: SpecimenRecord, dimensions: number): number[] {
  const gaps: number[] = [];
  for (let k = 0; k < coordinates.length; k++) {
    if (Number.isNaN(coordinates[k]) && gaps.at(-1) !== Math.floor(k / dimensions))
      gaps.push(Math.floor(k / dimensions));
  }
  return gaps;
}

export function missingFinding(collection: Collection, records: SpecimenRecord[]): Finding | undefined {
  const gapped = records
    .map((record) => ({ record, gaps: missingIn(record, collection.dimensions) }))
    .filter(({ gaps }) => gaps.length > 0);
  if (gapped.length === 0) return undefined;
  const which = (gaps: number[]) =>
    listed(
      gaps.map((gap) => landmarkLabel(collection, gap)),
      12,
    );
  const [{ record: first, gaps: firstGaps }] = gapped;
  if (collection.kind !== 'landmarks')
    throw new InputError(`${first.file}: ${named([first])} has no value in row ${which(firstGaps)}.`);

  const code = `coded ${listed(collection.missingCodes, 3, 'or') || 'NA or left empty'}`;
  const lost = gapped.reduce((sum, { gaps }) => sum + gaps.length, 0);
  const examples = gapped.map(({ record, gaps }) => `${named([record])} lacks ${which(gaps)}`);
  const text =
    gapped.length === 1
      ? `in ${named([first])}, ${lost === 1 ? `landmark ${which(firstGaps)} is` : `landmarks ${which(firstGaps)} are`} missing (${code})`
      : `${gapped.length} of ${records.length} specimens have missing landmarks (${code}; ${counted(lost, 'landmark')} in all): ${examples.slice(0, 3).join('; ')}${examples.length > 3 ? '; and so on' : ''}`;
  const lacking = gapped.map(({ record }) => record);
  return {
    kind: 'missing',
    ids: lacking.map(({ id }) => id),
    details: gapped.map(({ record, gaps }) => `${record.id} lacks ${which(gaps)}`),
    message: `${placeOf(lacking, collection)}: ${text}.`,
  };
}
