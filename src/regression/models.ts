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
  fit: Model;
  hasBreaks?: boolean;
}

const table = {
  geodesic: {
    label: 'Geodesic',
    about: 'The straightest path with the least squared distance to the samples.',
    fit: fitGeodesic,
  },
  pairwise: {
    label: 'Pairwise search',
    about: 'The best of the geodesics that pass through two samples.',
    fit: fitPairwise,
  },
  ransac: {
    label: 'RANSAC',
    about: 'A geodesic fitted to the samples that agree, with the rest marked as outliers.',
    fit: fitRansac,
  },
  piecewise: {
    label: 'Piecewise',
    about: 'A separate geodesic between each two breaks.',
    fit: fitPiecewise,
    hasBreaks: true,
  },
  continuous: {
    label: 'Continuous piecewise',
    about: 'Geodesics that meet at the breaks.',
    fit: fitContinuous,
    hasBreaks: true,
  },
  warped: {
    label: 'Time-warped',
    about: 'One geodesic, travelled at a speed that rises and levels off.',
    fit: fitWarped,
  },
} satisfies Record<string, ModelEntry>;

export type ModelName = keyof typeof table;
export const MODELS: Record<ModelName, ModelEntry> = table;

export const SOLVERS = { newton, shooting } satisfies Record<string, Solver>;
export type SolverName = keyof typeof SOLVERS;
