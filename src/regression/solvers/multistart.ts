import { constantGeodesic, type Geodesic } from '../../geometry/geodesic';
import { hasLargeResiduals, sizeOf } from '../../geometry/samples';
import { blockSize, type Matrix } from '../../linalg/matrix';
import { newton } from './newton';
import { roundingError, type Problem, type Solution, type Solver } from './problem';
import { gapMayHideTurn, medianGap, otherStarts } from './starts';

/** Every start gets this many steps, which for most data is enough to converge. Only the best is continued. */
const TRIAL_STEPS = 8;

/** The likelihood-ratio statistic that a faster spin has to reach. */
const SPIN_EVIDENCE = 20;

const QUARTER_TURN = (Math.PI / 2) * (1 + 1e-9);

/** How far the fastest principal angle turns over the data. */
const rateOf = ({ path }: Solution): number => path.s[0];

/** The best minimum that Newton finds, and the start that led to it: `centre`, and if that is doubtful others too. */
function multiStartFit(problem: Problem, centre: Matrix): { start: Geodesic; solution: Solution } {
  const { samples, t } = problem;
  const trialFrom = (start: Geodesic) => ({ start, solution: newton(problem, start, TRIAL_STEPS) });
  const finished = ({ start, solution }: ReturnType<typeof trialFrom>) => {
    const rest = solution.converged ? undefined : newton(problem, solution.path);
    return {
      start,
      solution: rest ? { ...rest, iterations: solution.iterations + rest.iterations } : solution,
    };
  };
  const still = trialFrom(constantGeodesic(centre));
  const { widestAngle, energy } = still.solution;
  if (widestAngle < Math.PI / 4 && rateOf(still.solution) <= QUARTER_TURN && !gapMayHideTurn(t, energy))
    return finished(still);

  // A fast enough spin passes near any few points. So a fit that is faster than the best slower one, and turns by over
  // π/2, has to fit much better, and may turn by at most π/2 across the median gap between times.
  const fastest = QUARTER_TURN / medianGap(t);
  const { n, p } = sizeOf(samples);
  const freedom = (samples.count - 2) * p * (n - p) * blockSize(centre);
  const rounding = roundingError(samples);
  const beats = (fast: Solution, slow: Solution) =>
    rateOf(fast) <= QUARTER_TURN
      ? fast.energy < (1 - 1e-9) * slow.energy - rounding
      : rateOf(fast) <= fastest &&
        freedom * Math.log((slow.energy + rounding) / (fast.energy + rounding)) > SPIN_EVIDENCE;
  const isSlowerAndAsGood = (a: Solution, b: Solution) =>
    rateOf(a) < (1 - 1e-6) * rateOf(b) && a.energy <= (1 + 1e-9) * b.energy + rounding;

  // Samples that are nearly perpendicular to one another, as videos are, cannot show a turn across a gap.
  const rivals = otherStarts(samples, t, !hasLargeResiduals(samples, energy * blockSize(centre)))
    .filter((start) => start.s[0] <= 2 * fastest)
    .map(trialFrom)
    .toSorted((a, b) => rateOf(a.solution) - rateOf(b.solution));
  const best = rivals.reduce(
    (held, rival) =>
      isSlowerAndAsGood(rival.solution, held.solution) || beats(rival.solution, held.solution) ? rival : held,
    still,
  );
  const result = finished(best);
  return best === still || rateOf(result.solution) <= fastest ? result : finished(still);
}

export function solveGeodesic(problem: Problem, centre: Matrix, solver: Solver): Solution {
  const { start, solution } = multiStartFit({ ...problem, onStep: undefined }, centre);
  // Another solver, or one that is being watched, sets out from the best start.
  return solver === newton && !problem.onStep ? solution : solver(problem, start);
}
