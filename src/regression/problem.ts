import type { Geodesic } from '../geometry/geodesic';
import { squaredResiduals } from '../geometry/jacobi';
import { roughMean } from '../geometry/mean';
import { OVERLAP_NOISE } from '../geometry/overlap';
import { subset, type Samples } from '../geometry/samples';
import { allocate, inner, type Matrix } from '../linalg/matrix';
import { InputError } from '../support/errors';
import { bounds, pick, total } from '../support/numbers';
import type { Curve } from './curve';

/** Samples with their covariate. `centre` depends on the samples alone, so permutations share it. */
export interface Observations {
  samples: Samples;
  r: Float64Array;
  centre: Matrix;
}

export const observations = (samples: Samples, r: Float64Array): Observations => ({
  samples,
  r,
  centre: roughMean(samples),
});

export const someOf = ({ samples, r }: Observations, indices: readonly number[]): Observations =>
  observations(subset(samples, indices), pick(r, indices));

/** Minimize penalty·‖V‖² + Σd²(exp_Y(tᵢV), Yᵢ) for t in [0, 1]. That is σ² times the paper's energy. */
export interface Problem {
  samples: Samples;
  t: Float64Array;
  penalty: number;
  /** Hears of the start and of every step. */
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

export interface ModelOptions {
  solver: Solver;
  /** ασ² */
  penalty: number;
  seed: number;
  breaks: readonly number[];
  /** RANSAC's greatest distance for an inlier, in radians; by default it comes from the data. */
  threshold?: number | undefined;
  onStep?: Problem['onStep'];
  tick?: Problem['tick'];
}

export interface Fit {
  curve: Curve;
  /** What the model minimized, or for RANSAC a robust stand-in: fits of the same samples compare by it. */
  cost: number;
  iterations: number;
  converged: boolean;
  outliers?: { indices: number[]; threshold: number };
}

export type Model = (data: Observations, options: ModelOptions) => Fit;

/** The covariate scaled to [0, 1], with its range. */
export function clockOf(r: Float64Array): { t: Float64Array; from: number; to: number } {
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
export const noiseOf = ({ count, p }: Samples): number => count * p * OVERLAP_NOISE;
