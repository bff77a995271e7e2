import { stillGeodesic, type Geodesic } from '../geometry/geodesic';
import type { Matrix } from '../linalg/matrix';
import { clockOf, energyOf, noiseOf, type Model, type Problem, type Solution, type Solver } from './problem';
import { chainedStarts, widestGap } from './starts';

/** Steps after which an extra start has to be ahead, or is dropped. */
const TRIAL_STEPS = 8;

/** The best geodesic for a problem: from a start at `centre`, and if that fits badly from others too. */
export function solveGeodesic(problem: Problem, centre: Matrix, solver: Solver): Solution {
  let best = solver(problem, stillGeodesic(centre));
  if (best.widestAngle < Math.PI / 4) return best;

  // A fast enough spin passes near any few points, so none may turn more than π/2 between neighbours.
  const fastest = Math.PI / 2 / widestGap(problem.t);
  const plausible = (path: Geodesic, slack: number) => path.s[0] <= fastest * slack;
  const margin = () => 1e-9 * best.energy + noiseOf(problem.samples);
  const quiet = { ...problem, onStep: undefined };
  const starts = chainedStarts(problem.samples, problem.t)
    .filter((path) => plausible(path, 2))
    .map((path) => ({ path, energy: energyOf(problem, path) }))
    .toSorted((a, b) => a.energy - b.energy);

  for (const { path } of starts) {
    const trial = solver(quiet, path, TRIAL_STEPS);
    if (trial.energy > best.energy + margin()) continue;
    const rival = trial.converged ? trial : solver(quiet, trial.path);
    const slower = rival.path.s[0] < 0.99 * best.path.s[0];
    if (!plausible(rival.path, 1 + 1e-9) || !(slower || rival.energy < best.energy - margin())) continue;
    best = rival === trial ? trial : { ...rival, iterations: trial.iterations + rival.iterations };
    problem.onStep?.(best.path, best.energy);
  }
  return best;
}

export const fitGeodesic: Model = ({ samples, r, centre }, { solver, penalty, onStep }) => {
  const { t, from, to } = clockOf(r);
  const { path, energy, iterations, converged } = solveGeodesic(
    { samples, t, penalty, onStep },
    centre,
    solver,
  );
  return { curve: { pieces: [{ from, to, path }] }, cost: energy, iterations, converged };
};
