import type { Geodesic } from '../../geometry/geodesic';
import { squaredResiduals } from '../../geometry/jacobi';
import { subset } from '../../geometry/samples';
import { option, type Values } from '../../options/option';
import { positive } from '../../options/types';
import { InputError } from '../../support/errors';
import { bounds, indicesWhere, pick, total } from '../../support/numbers';
import { counted, degrees, formatNumber, formatTrimmed } from '../../support/words';
import { geodesicCurve } from '../curves/curve';
import { normalizeCovariate, type Problem, type Solution, type Solver } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS } from '../solvers/solvers';
import {
  extentOf,
  LEAST_DISTANCE,
  leastConsensus,
  mixtureScorer,
  MOST_MIXTURE_DIMENSIONS,
  outlierThreshold,
} from './consensus';
import { curveModel, type CurveData, type CurveFit, type FitContext } from './model';
import { searchPairs } from './pairwise';

/** With half the samples outliers, 300 draws all miss a clean pair with probability 3e-38. */
const DRAWS = 300;

/** The sum over the nearer half of the samples, which the farther half cannot disturb. */
const trimmedSquares = (squares: Float64Array): number =>
  total(squares.toSorted().subarray(0, leastConsensus(squares.length)));

const OPTIONS = {
  ...SOLVER_OPTIONS,
  threshold: option(positive(), {
    help: 'the greatest distance of an inlier, in radians; by default it comes from the data',
    control: { label: 'Outliers lie beyond', slider: { min: 0.01, max: 1.57, step: 0.01, format: degrees } },
  }),
};

/** A geodesic fitted to the samples that lie within `threshold` of it. */
interface Consensus extends Solution {
  inliers: number[];
  threshold: number;
}

/** Refits on the samples within a threshold until they stop changing. It is undefined if they never span two times. */
function settle(
  { samples, t, penalty }: Problem,
  solve: Solver,
  start: Geodesic,
  thresholdOf: (squares: Float64Array, last: Consensus | undefined) => number,
): Consensus | undefined {
  let last: Consensus | undefined;
  for (let round = 0; round < 20; round++) {
    const path = last?.path ?? start;
    const squares = squaredResiduals(path, samples, t);
    const threshold = thresholdOf(squares, last);
    const inliers = indicesWhere(t.length, (i) => Math.sqrt(squares[i]) <= threshold);
    const times = pick(t, inliers);
    const [earliest, latest] = bounds(times);
    if (!(latest > earliest)) break;
    if (last && inliers.join() === last.inliers.join()) return { ...last, threshold };
    const solution = solve({ samples: subset(samples, inliers), t: times, penalty }, path);
    last = { ...solution, iterations: solution.iterations + (last?.iterations ?? 0), inliers, threshold };
  }
  return last;
}

/** The distance within which the nearest `count` samples lie. */
const distanceOfNearest = (squares: Float64Array, count: number): number =>
  Math.max(LEAST_DISTANCE, Math.sqrt(squares.toSorted()[count - 1]));

/** The level, over all the samples, of the test of whether there is any outlier. */
const FALSE_ALARMS = 0.005;

/** Where there are outliers, the level of the test that picks them. A stricter test lets the nearest outliers hide the rest. */
const FALSE_EXTRAS = 0.1;

const CONFIRMING_ROUNDS = 2;

/** The consensus that the data itself suggests, and whether it is a clear one. */
function findConsensus(problem: Problem, solve: Solver, seed: number) {
  const { samples, t } = problem;
  const { dimension, diameter } = extentOf(samples);
  const mixture = mixtureScorer(samples);
  // In many dimensions no real outlier is as far off as a uniform one, and the nearer half is the better guide.
  const scoreOf =
    dimension <= MOST_MIXTURE_DIMENSIONS ? (squares: Float64Array) => mixture(squares).score : trimmedSquares;
  const { path } = searchPairs(samples, t, { most: DRAWS, seed }, (candidate, times) =>
    scoreOf(squaredResiduals(candidate, samples, times)),
  );
  const thresholdOf = (squares: Float64Array, { path: fitted, inliers }: Consensus, chance: number) =>
    outlierThreshold(
      fitted,
      { samples: subset(samples, inliers), t: pick(t, inliers), squares: pick(squares, inliers) },
      chance / t.length,
    );
  // The inliers grow from the nearer half. A threshold from all the samples could be wide enough to take in every one.
  const grow = (chance: number) =>
    settle(problem, solve, path, (squares, last) =>
      Math.max(
        distanceOfNearest(squares, leastConsensus(t.length)),
        last ? thresholdOf(squares, last, chance) : 0,
      ),
    );

  // Growth can stop early among clean samples, and the inliers' spread is then too small. So the farthest sample has to
  // stay outside while the stricter test takes in more, or there are no outliers.
  const confirmed = (found: Consensus) => {
    const squares = squaredResiduals(found.path, samples, t);
    let { inliers } = found;
    for (let round = 0; round < CONFIRMING_ROUNDS; round++) {
      const threshold = thresholdOf(squares, { ...found, inliers }, FALSE_ALARMS);
      inliers = indicesWhere(t.length, (i) => Math.sqrt(squares[i]) <= threshold);
    }
    return inliers.length < t.length;
  };
  const found = grow(FALSE_EXTRAS);
  const tested = found && confirmed(found) ? found : grow(FALSE_ALARMS);
  if (tested && tested.threshold < diameter) return { consensus: tested, clear: true };
  const likeliest = settle(problem, solve, path, (squares) =>
    distanceOfNearest(squares, mixture(squares).inliers),
  );
  return { consensus: likeliest, clear: false };
}

function fitRansac(
  { samples, r }: CurveData,
  { solver, threshold: given }: Values<typeof OPTIONS>,
  { penalty, seed }: FitContext,
): CurveFit {
  const { t, from, to } = normalizeCovariate(r);
  const problem = { samples, t, penalty };
  const { solve } = SOLVERS[solver];
  const costOf = (path: Geodesic, times: Float64Array) => {
    const squares = squaredResiduals(path, samples, times);
    return given === undefined
      ? trimmedSquares(squares)
      : total(squares.map((d2) => Math.min(d2, given ** 2)));
  };
  const { consensus, clear } =
    given === undefined
      ? findConsensus(problem, solve, seed)
      : {
          consensus: settle(
            problem,
            solve,
            searchPairs(samples, t, { most: DRAWS, seed }, costOf).path,
            () => given,
          ),
          clear: true,
        };
  if (!consensus) {
    throw new InputError(
      given === undefined
        ? 'The samples that agree all have one value of the covariate, so they give no trend. Choose another model.'
        : `No two samples lie within ${formatTrimmed(given)} radians of one geodesic. Raise the threshold.`,
    );
  }

  const { path, inliers, threshold, iterations, converged } = consensus;
  const kept = new Set(inliers);
  const warnings = [
    2 * inliers.length <= t.length &&
      'Half or more of the samples are outliers, so the rest are no consensus. Raise the threshold.',
    !clear &&
      'There is no clear consensus: the samples are too few or too scattered to tell outliers from noise, so this is only the likeliest split.',
  ];
  return {
    curve: geodesicCurve(path, from, to),
    cost: costOf(path, t),
    iterations,
    converged,
    outliers: { indices: indicesWhere(t.length, (i) => !kept.has(i)), threshold },
    warnings: warnings.filter((warning) => warning !== false),
  };
}

export const ransac = curveModel({
  order: 3,
  label: 'RANSAC',
  about: 'A geodesic fitted to the samples that agree, with the rest marked as outliers.',
  options: OPTIONS,
  fitCurve: fitRansac,
  phrase: ({ solver }, { outliers: { indices = [], threshold = 0 } = {} }) =>
    `a geodesic by RANSAC, which set aside ${counted(indices.length, 'sample')} beyond ${formatNumber(threshold)} radians, using ${SOLVERS[solver].phrase}`,
});
