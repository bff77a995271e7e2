import { geodesicCurve } from '../curves/curve';
import { solveGeodesic } from '../solvers/multistart';
import { normalizeCovariate } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS, type SolverName } from '../solvers/solvers';
import { curveModel, type CurveData, type CurveFit, type FitContext } from './model';

export function fitGeodesic(
  { samples, r, centre }: CurveData,
  { solver }: { solver: SolverName },
  { penalty, onStep, tick }: FitContext,
): CurveFit {
  const { t, from, to } = normalizeCovariate(r);
  const problem = { samples, t, penalty, onStep, tick };
  const { path, energy, iterations, converged } = solveGeodesic(problem, centre, SOLVERS[solver].solve);
  return { curve: geodesicCurve(path, from, to), cost: energy, iterations, converged };
}

export const geodesic = curveModel({
  order: 1,
  label: 'Geodesic',
  about: 'The straightest path with the least squared distance to the samples.',
  options: SOLVER_OPTIONS,
  fitCurve: fitGeodesic,
  phrase: ({ solver }) => `the least-squares geodesic, using ${SOLVERS[solver].phrase}`,
});
