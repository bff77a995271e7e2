import { groups, range } from 'd3-array';
import { canonicalOrder } from '../geometry/canonical';
import type { Samples } from '../geometry/samples';
import type { Numbers } from '../support/numbers';

/** Windows of one recording. Neighbours share frames, so they are neither independent nor exchangeable. */
export interface Windows {
  starts: readonly number[];
  frames: number;
  /** Ways to let held-out frames into training, only to show what that does to the error. */
  leak?: 'overlap' | 'interleave' | undefined;
}

/** Which rows belong together. Everything that holds rows out, shuffles or resamples them goes by it. */
export interface SamplingDesign {
  /** Each subject's rows; without repeated subjects, one row each. Their order does not depend on the file's. */
  subjects: number[][];
  count: number;
  /** If the rows are windows, `subjects` has them in time order. */
  windows?: Windows;
}

/** `r` is the covariate, or the class: neighbours in it are dealt to different folds. */
export function subjectDesign(samples: Samples, r: Numbers, subjectOf?: readonly string[]): SamplingDesign {
  const order = canonicalOrder(samples, r);
  const subjects = subjectOf
    ? groups(order, (i) => subjectOf[i]).map(([, rows]) => rows)
    : order.map((i) => [i]);
  return { subjects, count: samples.count };
}

export function windowDesign(windows: Windows): SamplingDesign {
  const { starts } = windows;
  const order = range(starts.length).toSorted((a, b) => starts[a] - starts[b]);
  return { subjects: order.map((i) => [i]), count: starts.length, windows };
}

export const overlap = ({ starts, frames }: Windows, i: number, j: number): boolean =>
  Math.abs(starts[i] - starts[j]) < frames;

export const hasRepeats = ({ subjects, count }: SamplingDesign): boolean => subjects.length < count;
