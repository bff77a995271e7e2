import type { Geodesic } from '../../geometry/geodesic';
import type { Values } from '../../options/option';
import { SOLVERS, type SolverName } from '../../regression/solvers/solvers';
import { keysOf } from '../../support/tables';
import { fitterFor, GEODESIC_OPTIONS, geodesicSettings, regressionData } from '../fitting/regression';
import type { RequestFor } from '../samples/request';
import { defineStudy, single } from './study';

export interface Trace {
  solver: SolverName;
  converged: boolean;
  /** The start, then every step. */
  steps: { path: Geodesic; energy: number }[];
}

function traceSolvers(request: RequestFor<Values<typeof GEODESIC_OPTIONS>>): Trace[] {
  const data = regressionData(request);
  return keysOf(SOLVERS).map((solver) => {
    const steps: Trace['steps'] = [];
    const { converged } = fitterFor(
      data,
      geodesicSettings(request.settings, solver),
    )({
      onStep: (path, cost) => steps.push({ path, energy: cost / request.settings.sigma ** 2 }),
    });
    return { solver, converged, steps };
  });
}

/** Each solver's steps towards the geodesic, from the same start. */
export const convergence = defineStudy({
  mode: 'fit',
  activity: 'Running both solvers',
  options: GEODESIC_OPTIONS,
  plan: (request) => single(() => traceSolvers(request)),
});
