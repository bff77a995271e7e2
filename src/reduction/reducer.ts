import type { Samples } from '../geometry/samples';
import type { Matrix } from '../linalg/matrix';

export type DistanceName = 'projection' | 'geodesic';

export interface ReductionOptions {
  /** The target G(p,m), over the samples' own field. Methods with flat scores take p(m − p) components. */
  m: number;
  distance: DistanceName;
  offset: boolean;
  /** A class number for each sample, which makes the method supervised. */
  classes?: readonly number[] | undefined;
}

export interface Reduction<Reducer> {
  reducer: Reducer;
  converged: boolean;
  /** The poster's "explained variance", for methods that know it from their own scores. */
  varianceRatio?: number;
}

/** A way to reduce. Its reducer is plain data, so it can leave a worker and go on working. */
export interface Method<Reducer> {
  label: string;
  about: string;
  /** Whether reduced samples are subspaces. Otherwise they are columns of scores in flat space. */
  curved: boolean;
  fit(samples: Samples, options: ReductionOptions): Reduction<Reducer>;
  /** Throws an InputError that finishes a sentence about the sample. */
  project(reducer: Reducer, sample: Matrix): Matrix;
  reconstruct(reducer: Reducer, reduced: Matrix): Matrix;
}
