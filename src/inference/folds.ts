import { groups, range, shuffler } from 'd3-array';
import { InputError, SubjectError } from '../support/errors';
import { indicesWhere } from '../support/numbers';
import { seeded } from '../support/random';
import { byName, counted } from '../support/words';
import { hasRepeats, overlap, type SamplingDesign } from './design';

/** The rows that each fold holds out. */
export type Folds = number[][];

export const leaveOneOut = (design: SamplingDesign): Folds => kFolds(design, design.subjects.length, 0);

/**
 * Whole subjects, dealt so that each fold spans the covariate: every k neighbours go to k different folds. Windows
 * of a recording are held out in unbroken blocks.
 */
export function kFolds(design: SamplingDesign, k: number, seed: number): Folds {
  const { subjects } = design;
  const available = counted(subjects.length, hasRepeats(design) ? 'subject' : 'sample');
  const Failure = hasRepeats(design) ? SubjectError : InputError;
  if (subjects.length < 2) throw new Failure(`Cross-validation cannot hold out part of ${available}.`);
  if (k > subjects.length)
    throw new Failure(`${k} folds are more than the ${available} to share among them.`);
  const folds: Folds = range(k).map(() => []);
  if (design.windows) {
    const interleaved = design.windows.leak === 'interleave';
    subjects.forEach((rows, place) =>
      folds[interleaved ? place % k : Math.floor((place * k) / subjects.length)].push(...rows),
    );
    return folds;
  }
  const shuffle = shuffler(seeded(seed));
  for (let first = 0; first < subjects.length; first += k) {
    const dealt = shuffle(range(k));
    subjects.slice(first, first + k).forEach((rows, place) => folds[dealt[place]].push(...rows));
  }
  return folds;
}

/** A fold for each value of a column. */
export function foldsByColumn(
  { subjects, count }: SamplingDesign,
  name: string,
  values: readonly string[],
): Folds {
  if (subjects.some((rows) => rows.some((i) => values[i] !== values[rows[0]]))) {
    throw new SubjectError(
      `Column ${name} puts rows of one subject in different folds, so held-out errors would be too low.`,
    );
  }
  const folds = groups(range(count), (i) => values[i]).toSorted(([a], [b]) => byName(a, b));
  if (folds.length < 2) throw new InputError(`Column ${name} has one value, so it makes only one fold.`);
  return folds.map(([, rows]) => rows);
}

/** The other rows, without any window that shares a frame with a held-out one. */
export function trainingRows({ count, windows }: SamplingDesign, heldOut: readonly number[]): number[] {
  const held = new Set(heldOut);
  const touches = (i: number) => windows && !windows.leak && heldOut.some((j) => overlap(windows, i, j));
  const rows = indicesWhere(count, (i) => !held.has(i) && !touches(i));
  if (rows.length === 0)
    throw new InputError('Every other window overlaps a held-out one. Use shorter windows, or more folds.');
  return rows;
}
