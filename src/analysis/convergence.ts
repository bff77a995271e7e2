import type { Geodesic } from '../geometry/geodesic';
import { SOLVERS, type SolverName } from '../regression/models';
import { keysOf } from '../support/tables';
import { single } from './study';
import { fitterFor, trendOf } from './trend';

export interface Trace {
  solver: SolverName;
  converged: boolean;
  /** The start, then every step. */
  steps: { path: Geodesic; energy: number }[];
}

/** Each solver's way to the geodesic, from the same start. */
export const convergence = single((request): Trace[] => {
  const trend = trendOf(request);
  return keysOf(SOLVERS).map((solver) => {
    const steps: Trace['steps'] = [];
    const fitter = fitterFor(trend, { ...request.settings, model: 'geodesic', solver });
    const { converged } = fitter(trend.r, {
      onStep: (path, cost) => steps.push({ path, energy: cost / request.settings.sigma ** 2 }),
    });
    return { solver, converged, steps };
  });
});
