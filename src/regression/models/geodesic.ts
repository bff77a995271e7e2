import { InputError } from '../../support/errors';
import { geodesicCurve } from '../curves/curve';
import { solveGeodesic } from '../solvers/multistart';
import { normalizeCovariate } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS, type SolverName } from '../solvers/solvers';
import { fitLinear } from './linear';
import { curveModel, isOneNumber, type CurveData, type CurveFit, type FitContext, type Model } from './model';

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

const alongOneNumber = curveModel({
  order: 1,
  label: 'Geodesic',
  about: 'The straightest path with the least squared distance to the samples.',
  options: SOLVER_OPTIONS,
  fitCurve: fitGeodesic,
  phrase: ({ solver }) => `the least-squares geodesic, using ${SOLVERS[solver].phrase}`,
});

export const geodesic: Model<typeof SOLVER_OPTIONS> = {
  ...alongOneNumber,
  takesTerms: true,
  fit(data, settings, context) {
    if (isOneNumber(data)) return alongOneNumber.fit(data, settings, context);
    if (settings.solver !== 'newton')
      throw new InputError(
        `${SOLVERS[settings.solver].label} fits one column of numbers as it stands. For other terms, choose ${SOLVERS.newton.label}.`,
      );
    return fitLinear(data, context);
  },
  phrase: (settings, found) =>
    found.model && 'design' in found.model
      ? 'a linear model in the tangent space by least squares on the manifold (Kim et al. 2014)'
      : alongOneNumber.phrase(settings, found),
};
