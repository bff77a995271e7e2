import { groups } from 'd3-array';
import { canonicalOrder } from '../geometry/canonical';
import type { Samples } from '../geometry/samples';
import type { Numbers } from '../support/numbers';

/** Which rows belong together. Everything that holds rows out, shuffles or resamples them goes by it. */
export interface Design {
  /** Each subject's rows; without repeated subjects, one row each. Their order does not depend on the file's. */
  subjects: number[][];
  count: number;
}

/** `r` is the covariate, or the class: neighbours in it are dealt to different folds. */
export function designOf(samples: Samples, r: Numbers, subjectOf?: readonly string[]): Design {
  const order = canonicalOrder(samples, r);
  const subjects = subjectOf
    ? groups(order, (i) => subjectOf[i]).map(([, rows]) => rows)
    : order.map((i) => [i]);
  return { subjects, count: samples.count };
}

export const hasRepeats = ({ subjects, count }: Design): boolean => subjects.length < count;
