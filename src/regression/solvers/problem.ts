import type { Geodesic } from '../../geometry/geodesic';
import { squaredResiduals } from '../../geometry/jacobi';
import { OVERLAP_NOISE } from '../../geometry/overlap';
import type { Samples } from '../../geometry/samples';
import { allocate, inner } from '../../linalg/matrix';
import { InputError } from '../../support/errors';
import { bounds, total } from '../../support/numbers';

/** Minimize penalty·‖V‖² + Σd²(exp_Y(tᵢV), Yᵢ) for t in [0, 1]. That is σ² times the paper's energy. */
export interface Problem {
  samples: Samples;
  t: Float64Array;
  penalty: number;
  /** Called at the start and after every step. */
  onStep?: (path: Geodesic, energy: number) => void;
  /** Called after every step, to show that work goes on. */
  tick?: () => void;
}

export const energyOf = ({ samples, t, penalty }: Problem, path: Geodesic): number =>
  total(squaredResiduals(path, samples, t)) + penalty * inner(path.v, path.v);

export interface Solution {
  path: Geodesic;
  energy: number;
  iterations: number;
  converged: boolean;
  widestAngle: number;
}

/** Descends from a start to the nearest minimum. */
export type Solver = (problem: Problem, start: Geodesic, maxIterations?: number) => Solution;

/** The covariate scaled to [0, 1], with its range. */
export function normalizeCovariate(r: Float64Array): { t: Float64Array; from: number; to: number } {
  if (r.length < 2)
    throw new InputError(`A trend needs at least two samples, and there is only ${r.length}.`);
  const [from, to] = bounds(r);
  if (!(to > from)) {
    throw new InputError(`A trend needs at least two values of the covariate, and every sample has ${from}.`);
  }
  const t = allocate(r.length);
  for (let i = 0; i < r.length; i++) t[i] = (r[i] - from) / (to - from);
  return { t, from, to };
}

/** The rounding error of a sum of squared residuals. */
export const roundingError = ({ count, p }: Samples): number => count * p * OVERLAP_NOISE;
