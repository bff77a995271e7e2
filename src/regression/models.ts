import { fitContinuous } from './continuous';
import { fitGeodesic } from './geodesic';
import { newton } from './newton';
import { fitPairwise } from './pairwise';
import { fitPiecewise } from './piecewise';
import type { Model, Solver } from './problem';
import { fitRansac } from './ransac';
import { shooting } from './shooting';
import { fitWarped } from './warped';

export interface ModelEntry {
  label: string;
  about: string;
  /** Finishes "fitting …" in a methods paragraph. */
  phrase: string;
  fit: Model;
  hasBreaks?: boolean;
  hasThreshold?: boolean;
  /** Finishes "using …", for a model that takes no choice of solver. */
  ownSolver?: string;
  /** What its iterations count, if not steps. */
  stepNoun?: string;
  /** Whether its pieces share one clock, as joined ones do, and so one slope penalty. */
  sharesClock?: boolean;
}

const table = {
  geodesic: {
    label: 'Geodesic',
    about: 'The straightest path with the least squared distance to the samples.',
    fit: fitGeodesic,
    phrase: 'the least-squares geodesic',
  },
  pairwise: {
    label: 'Pairwise search',
    about: 'The best of the geodesics that pass through two samples.',
    fit: fitPairwise,
    phrase: 'the best geodesic through two samples',
    ownSolver: 'a search of the pairs',
    stepNoun: 'pair',
  },
  ransac: {
    label: 'RANSAC',
    about: 'A geodesic fitted to the samples that agree, with the rest marked as outliers.',
    fit: fitRansac,
    phrase: 'a geodesic by RANSAC',
    hasThreshold: true,
  },
  piecewise: {
    label: 'Piecewise',
    about: 'A separate geodesic between each two breaks.',
    fit: fitPiecewise,
    phrase: 'separate geodesics between breaks',
    hasBreaks: true,
  },
  continuous: {
    label: 'Continuous piecewise',
    about: 'Geodesics that meet at the breaks.',
    fit: fitContinuous,
    phrase: 'geodesics that meet at breaks',
    ownSolver: 'L-BFGS on Jacobi fields',
    sharesClock: true,
    hasBreaks: true,
  },
  warped: {
    label: 'Time-warped',
    about: 'One geodesic, travelled at a speed that rises and levels off.',
    fit: fitWarped,
    phrase: 'a geodesic with a logistic time warp',
  },
} satisfies Record<string, ModelEntry>;

export type ModelName = keyof typeof table;
export const MODELS: Record<ModelName, ModelEntry> = table;

export const SOLVERS = { newton, shooting } satisfies Record<string, Solver>;
export type SolverName = keyof typeof SOLVERS;
