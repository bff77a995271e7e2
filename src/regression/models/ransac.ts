import { squaredResiduals } from '../../geometry/jacobi';
import { subset } from '../../geometry/samples';
import { option, type Values } from '../../options/option';
import { positive } from '../../options/types';
import { InputError } from '../../support/errors';
import { bounds, indicesWhere, percentile, pick, total } from '../../support/numbers';
import { counted, degrees, figure, plain } from '../../support/words';
import { geodesicCurve } from '../curves/curve';
import { normalizeCovariate, type Solution } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS } from '../solvers/solvers';
import { curveModel, type CurveData, type CurveFit, type FitContext } from './model';
import { searchPairs } from './pairwise';

/** With half the samples outliers, 300 draws all miss a clean pair with probability 3e-38. */
const DRAWS = 300;

const nearerHalf = (values: Float64Array): Float64Array =>
  values.toSorted().subarray(0, Math.max(3, (values.length >> 1) + 1));

/** A score that the farther half of the samples cannot disturb. */
const trimmedSquares = (squares: Float64Array): number => total(nearerHalf(squares));

/**
 * The distance past which a sample is an outlier: four robust deviations above the inliers' median. In many
 * dimensions residuals are all nearly equal, so it is never less than twice the `middle` of all the samples'. The last
 * factor corrects for the small sample: residuals of few inliers are too small.
 */
function thresholdFor(distances: Float64Array, middle: number): number {
  const median = percentile(distances, 0.5);
  const deviation =
    1.4826 *
    percentile(
      distances.map((d) => Math.abs(d - median)),
      0.5,
    );
  return Math.max(median + 4 * deviation, 2 * middle) * (1 + 4 / Math.max(1, distances.length - 2));
}

const OPTIONS = {
  ...SOLVER_OPTIONS,
  threshold: option(positive(), {
    help: 'the greatest distance of an inlier, in radians; by default it comes from the data',
    control: { label: 'Outliers lie beyond', slider: { min: 0.01, max: 1.57, step: 0.01, format: degrees } },
  }),
};

function fitRansac(
  { samples, r }: CurveData,
  { solver, threshold: given }: Values<typeof OPTIONS>,
  { penalty, seed }: FitContext,
): CurveFit {
  const { t, from, to } = normalizeCovariate(r);
  const score =
    given === undefined
      ? trimmedSquares
      : (all: Float64Array) => total(all.map((d2) => Math.min(d2, given ** 2)));
  let { path } = searchPairs(samples, t, { most: DRAWS, seed }, (candidate, times) =>
    score(squaredResiduals(candidate, samples, times)),
  );

  // Refit on the inliers until they stop changing.
  let inliers: number[] = [];
  let threshold = 0;
  let solution: Solution | undefined;
  let iterations = 0;
  for (let round = 0; round < 20; round++) {
    const distances = squaredResiduals(path, samples, t).map(Math.sqrt);
    // The first inliers are the nearer half alone. A threshold from all the samples could grow to take in every one.
    const middle = Math.max(nearerHalf(distances).at(-1) ?? 0, 1e-6);
    const limit = given ?? (round === 0 ? middle : thresholdFor(pick(distances, inliers), middle));
    const near = indicesWhere(t.length, (i) => distances[i] <= limit);
    const times = pick(t, near);
    const [earliest, latest] = bounds(times);
    if (!(latest > earliest)) break;
    threshold = limit;
    if (near.join() === inliers.join()) break;
    inliers = near;
    solution = SOLVERS[solver].solve({ samples: subset(samples, inliers), t: times, penalty }, path);
    path = solution.path;
    iterations += solution.iterations;
  }
  if (!solution) {
    throw new InputError(
      `No two samples lie within ${plain(given ?? 0)} radians of one geodesic. Raise the threshold.`,
    );
  }

  const kept = new Set(inliers);
  return {
    curve: geodesicCurve(path, from, to),
    cost: score(squaredResiduals(path, samples, t)),
    iterations,
    converged: solution.converged,
    outliers: { indices: indicesWhere(t.length, (i) => !kept.has(i)), threshold },
    warnings:
      2 * inliers.length <= t.length
        ? ['Half or more of the samples are outliers, so the rest are no consensus. Raise the threshold.']
        : [],
  };
}

export const ransac = curveModel({
  order: 3,
  label: 'RANSAC',
  about: 'A geodesic fitted to the samples that agree, with the rest marked as outliers.',
  options: OPTIONS,
  fitCurve: fitRansac,
  phrase: ({ solver }, { outliers: { indices = [], threshold = 0 } = {} }) =>
    `a geodesic by RANSAC, which set aside ${counted(indices.length, 'sample')} beyond ${figure(threshold)} radians, using ${SOLVERS[solver].phrase}`,
});
