import type { Samples } from '../geometry/samples';
import type { Matrix } from '../linalg/matrix';
import { option, when, type Values } from '../options/option';
import { FLAG } from '../options/types';

export const SUPERVISED = option(FLAG, {
  default: false,
  help: 'choose the reduction that separates the classes',
  appliesTo: [
    when('--labels', ({ settings }: { settings: { labels?: string } }) => settings.labels !== undefined),
  ],
  control: { label: 'Supervised', hint: 'Keeps what separates the classes.' },
});

export type DistanceName = 'projection' | 'geodesic';

export interface ReductionTarget {
  /** The target G(p,m), over the samples' field, real or complex. PGA and PNSS take p(m − p) components, and PCA takes m. */
  m: number;

  /** A class number for each sample, which makes the method supervised. */
  classes?: readonly number[] | undefined;
}

export interface Reduction<Reducer> {
  reducer: Reducer;
  converged: boolean;
  /** The poster's "explained variance", for methods that know it from their scores. */
  varianceRatio?: number;
  /** For PCA, each component's share of the variance: those that are kept, and perhaps some more. */
  scree?: number[];
}

/** A way to reduce. Its reducer is plain data, so it can leave a worker and go on working. */
export interface Method<Reducer, Declared = unknown> {
  options: Declared;
  label: string;
  about: string;
  /** Whether reduced samples are subspaces. Otherwise they are columns of scores in flat space. */
  curved: boolean;
  /** Whether its target m is a number of real components. Otherwise it is the m of G(p,m). */
  countsComponents?: boolean;
  fit(samples: Samples, settings: ReductionTarget & Values<Declared>): Reduction<Reducer>;
  /** Throws an InputError that finishes a sentence about the sample. */
  project(reducer: Reducer, sample: Matrix): Matrix;
  reconstruct(reducer: Reducer, reduced: Matrix): Matrix;
}
