import type { Dataset } from '../datasets/dataset';
import { option, type Values } from '../options/option';
import { choice } from '../options/types';

/** One specimen as its file has it. */
export interface SpecimenRecord {
  id: string;
  file: string;
  /** Its place in that file, from 1, and the name that it has there. */
  number: number;
  name: string | undefined;
  /** NaN where a value is missing. */
  coordinates: Float64Array;
  flaw: string | undefined;
  zeroScale: boolean;
}

/** Specimens as they were read: perhaps of unequal sizes, with landmarks missing, or mirrored. */
export interface Collection extends Omit<Dataset, 'count' | 'coordinates' | 'ids'> {
  records: SpecimenRecord[];
  missingCodes: string[];
}

/** What to do about each kind of finding. The first two must be settled before there is a data set. */
export const REPAIR_OPTIONS = {
  unusable: option(choice({ drop: 'Drop them' }), { help: 'what to do about miscounted or empty specimens' }),
  missing: option(
    choice({
      estimate: 'Estimate',
      'drop-specimens': 'Drop the specimens',
      'drop-landmarks': 'Drop the landmarks',
    }),
    { help: 'what to do about missing landmarks' },
  ),
  mirrored: option(choice({ fix: 'Mirror them back', drop: 'Drop them' }), {
    help: 'what to do about mirrored specimens',
  }),
  misordered: option(choice({ fix: 'Renumber them', drop: 'Drop them' }), {
    help: 'what to do about outlines that run backwards or start elsewhere',
  }),
  duplicates: option(choice({ drop: 'Keep the first of each' }), {
    help: 'what to do about exact copies of a specimen',
  }),
  still: option(choice({ drop: 'Drop them' }), { help: 'what to do about clips in which nothing moves' }),
};

export type FindingKind = keyof typeof REPAIR_OPTIONS;

export interface Repairs extends Partial<Values<typeof REPAIR_OPTIONS>> {
  /** For new specimens, the data that was fitted. They get its landmarks, and are judged against its shapes. */
  like?: Dataset | undefined;
}
