import { cross, least } from 'd3-array';
import type { Geodesic } from '../../geometry/geodesic';
import { lossAndGradient } from '../../geometry/jacobi';
import { blockSize } from '../../linalg/matrix';
import { minimize } from '../../linalg/minimize';
import { clamp } from '../../support/numbers';
import { warped, warpSlopes } from '../curves/warp';
import { solveGeodesic } from '../solvers/multistart';
import { newton } from '../solvers/newton';
import { normalizeCovariate, roundingError, type Solver } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS } from '../solvers/solvers';
import { curveModel, type CurveData, type CurveFit } from './model';

/** The ranges of log k and c. Past them a warp is no different from no warp, or from a step. */
const LOWEST = [-2, -1];
const HIGHEST = [4, 2];

/** Sharp warps have a local minimum between any two samples, so their centres are tried more densely. */
const GRID = [
  [-2, 0.5],
  ...cross([1, 2], [-0.5, 0.1, 0.3, 0.5, 0.7, 0.9, 1.5]),
  ...cross([3.3], [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]),
];
const REFINED = 3;

/**
 * A geodesic with a logistic time warp. For each warp the geodesic is solved outright, so the energy's slope
 * in the warp is its partial derivative through the times alone.
 */
function fitWarped({ samples, r, centre }: CurveData, solver: Solver, penalty: number): CurveFit {
  const { t, from, to } = normalizeCovariate(r);

  function evaluate(place: number[], start: Geodesic) {
    const warp = { steepness: Math.exp(place[0]), centre: place[1] };
    const problem = { samples, t: t.map((time) => warped(warp, time)), penalty };
    const { path, energy } = newton(problem, start);
    const { descentInTimes } = lossAndGradient(path, samples, problem.t);
    const slope = new Float64Array(2);
    t.forEach((time, i) => {
      warpSlopes(warp, time).forEach(
        (rate, k) => (slope[k] -= (2 * descentInTimes[i] * rate) / blockSize(centre)),
      );
    });
    const blocked = (k: number) => place[k] === (slope[k] > 0 ? LOWEST[k] : HIGHEST[k]);
    const gradient = slope.map((value, k) => (blocked(k) ? 0 : value));
    return { place, warp, problem, path, value: energy, gradient, blocked };
  }

  const even = solveGeodesic({ samples, t, penalty }, centre, newton);
  const noise = roundingError(samples) + 1e-12 * even.energy;
  const minima = GRID.map((place) => evaluate(place, even.path))
    .toSorted((a, b) => a.value - b.value)
    .slice(0, REFINED)
    .map((start) =>
      minimize(
        start,
        {
          move: ({ place, path }, step) =>
            evaluate(
              place.map((value, k) => clamp(value + step[k], LOWEST[k], HIGHEST[k])),
              path,
            ),
          // Scaled so that a first step is modest, and c moves by less than a sharp warp's width.
          precondition: ({ value, warp, blocked }, slope) =>
            slope.map((rate, k) => {
              const reach = k === 0 ? 1 : 1 / (1 + warp.steepness);
              return blocked(k) ? 0 : (4 * reach * reach * rate) / (value + noise);
            }),
        },
        { tolerance: 1e-11, noise, maxIterations: 200 },
      ),
    );

  const { state, iterations, converged } = least(minima, (minimum) => minimum.state.value) ?? minima[0];
  const final = solver(state.problem, state.path);
  return {
    curve: { pieces: [{ from, to, path: final.path, warp: state.warp }] },
    cost: final.energy,
    iterations,
    converged: converged && final.converged,
  };
}

export const timeWarped = curveModel({
  order: 6,
  bends: true,
  label: 'Time-warped',
  about: 'One geodesic, travelled at a speed that rises and levels off.',
  options: SOLVER_OPTIONS,
  fitCurve: (data, { solver }, { penalty }) => fitWarped(data, SOLVERS[solver].solve, penalty),
  phrase: ({ solver }) => `a geodesic with a logistic time warp, using ${SOLVERS[solver].phrase}`,
});
