import { range } from 'd3-array';
import { squaredDistance } from '../geometry/angles';
import { sampleAt } from '../geometry/samples';
import { curveAt } from '../regression/curve';
import { someOf, type Fit, type Observations } from '../regression/problem';
import { attempt, InputError } from '../support/errors';
import { cheapest, total } from '../support/numbers';
import type { Design } from './design';
import { kFolds, trainingRows } from './folds';

const MOST_BREAKS = 4;
const CANDIDATES = 11;

/** Midway between neighbouring values, at even quantiles of the distinct ones, with two or more on each side. */
function candidateBreaks(r: Float64Array, most = CANDIDATES): number[] {
  const values = [...new Set(r.toSorted())];
  const gaps = range(2, values.length - 1);
  const count = Math.min(most, gaps.length);
  return range(count)
    .map((k) => gaps[Math.floor(((k + 0.5) * gaps.length) / count)])
    .map((gap) => (values[gap - 1] + values[gap]) / 2);
}

/**
 * Adds the break that most lowers the held-out squared distance, for as long as one does. It gives at least one
 * break; `helps` says whether that beat having none.
 */
export function chooseBreaks(
  data: Observations,
  design: Design,
  seed: number,
  fit: (data: Observations, breaks: number[]) => Fit,
): { breaks: number[]; helps: boolean } {
  const splits = kFolds(design, Math.min(5, design.subjects.length), seed).map((heldOut) => ({
    heldOut,
    training: someOf(data, trainingRows(design, heldOut)),
  }));
  const scored = (breaks: number[]) => {
    const errors = attempt(() =>
      splits.flatMap(({ heldOut, training }) => {
        const { curve } = fit(training, breaks);
        return heldOut.map((i) => squaredDistance(curveAt(curve, data.r[i]), sampleAt(data.samples, i)));
      }),
    );
    return { breaks, error: errors ? total(errors) : Infinity };
  };
  const candidates = candidateBreaks(data.r);
  const extended = (breaks: number[]) => {
    const options = candidates.filter((at) => !breaks.includes(at));
    const tried = options.map((at) => scored([...breaks, at].toSorted((a, b) => a - b)));
    return cheapest([{ breaks, error: Infinity }, ...tried], ({ error }) => error);
  };

  let best = extended([]);
  if (best.error === Infinity) {
    throw new InputError(
      'There are too few distinct values of the covariate to choose a break by cross-validation. Place one yourself.',
    );
  }
  while (best.breaks.length < MOST_BREAKS) {
    const next = extended(best.breaks);
    // A gain under 1% is within the luck of the folds.
    if (!(next.error < 0.99 * best.error)) break;
    best = next;
  }
  return { breaks: best.breaks, helps: best.error < scored([]).error };
}
