import { constantGeodesic, type Geodesic } from '../../geometry/geodesic';
import type { Matrix } from '../../linalg/matrix';
import { newton } from './newton';
import { roundingError, type Problem, type Solution, type Solver } from './problem';
import { chainedStarts, widestGap } from './starts';

/** Every start gets this many steps, which for most data is enough to converge. Only the best is continued. */
const TRIAL_STEPS = 8;

/** The best minimum that Newton finds, and the start that led to it: `centre`, and if that fits badly others too. */
function multiStartFit(problem: Problem, centre: Matrix): { start: Geodesic; solution: Solution } {
  const trialFrom = (start: Geodesic) => ({ start, solution: newton(problem, start, TRIAL_STEPS) });
  const finished = ({ start, solution }: ReturnType<typeof trialFrom>) => {
    const rest = solution.converged ? undefined : newton(problem, solution.path);
    return {
      start,
      solution: rest ? { ...rest, iterations: solution.iterations + rest.iterations } : solution,
    };
  };
  const still = trialFrom(constantGeodesic(centre));
  if (still.solution.widestAngle < Math.PI / 4) return finished(still);

  // A fast enough spin passes near any few points, so none may turn more than π/2 between neighbours.
  const fastest = (Math.PI / 2 / widestGap(problem.t)) * (1 + 1e-9);
  const margin = 1e-9 * still.solution.energy + roundingError(problem.samples);
  const rivals = chainedStarts(problem.samples, problem.t)
    .filter((start) => start.s[0] <= 2 * fastest)
    .map(trialFrom);
  const ranked = [still, ...rivals].toSorted(({ solution: a }, { solution: b }) =>
    Math.abs(a.energy - b.energy) > margin ? a.energy - b.energy : a.path.s[0] - b.path.s[0],
  );
  for (const trial of ranked) {
    if (trial === still) break;
    const result = trial.solution.path.s[0] <= 2 * fastest ? finished(trial) : trial;
    if (result.solution.path.s[0] <= fastest) return result;
  }
  return finished(still);
}

export function solveGeodesic(problem: Problem, centre: Matrix, solver: Solver): Solution {
  const { start, solution } = multiStartFit({ ...problem, onStep: undefined }, centre);
  // Another solver, or one that is being watched, sets out from the best start.
  return solver === newton && !problem.onStep ? solution : solver(problem, start);
}
