import { squaredResiduals } from '../geometry/jacobi';
import { subset } from '../geometry/samples';
import { InputError } from '../support/errors';
import { bounds, indicesWhere, percentile, pick, total } from '../support/numbers';
import { plain } from '../support/words';
import { searchPairs } from './pairwise';
import { clockOf, type Model, type Solution } from './problem';

/** With half the samples astray, 300 draws all miss a clean pair with probability 3e-38. */
const DRAWS = 300;

const nearerHalf = (values: Float64Array): Float64Array =>
  values.toSorted().subarray(0, Math.max(3, (values.length >> 1) + 1));

/** A score that the farther half of the samples cannot disturb. */
const trimmedSquares = (squares: Float64Array): number => total(nearerHalf(squares));

/**
 * The distance past which a sample is an outlier: four robust deviations above the inliers' median. In many
 * dimensions residuals are all nearly equal, so it is never less than twice the `middle` of all the samples'. A fit
 * to few inliers hugs them, for which the last factor makes up.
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

export const fitRansac: Model = ({ samples, r }, { solver, penalty, seed, threshold: given }) => {
  const { t, from, to } = clockOf(r);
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
    solution = solver({ samples: subset(samples, inliers), t: times, penalty }, path);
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
    curve: { pieces: [{ from, to, path }] },
    cost: score(squaredResiduals(path, samples, t)),
    iterations,
    converged: solution.converged,
    outliers: { indices: indicesWhere(t.length, (i) => !kept.has(i)), threshold },
  };
};
