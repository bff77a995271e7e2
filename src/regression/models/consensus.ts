import { log, pointAt, transportAlong, geodesic, velocityAt, type Geodesic } from '../../geometry/geodesic';
import { generateSamples, sampleAt, sizeOf, type Samples } from '../../geometry/samples';
import { leadingVectors } from '../../linalg/eigen';
import { inner, blockSize } from '../../linalg/matrix';
import { transposeTimes } from '../../linalg/products';
import { flattened } from '../../reduction/tangent';
import { fCritical, logGamma } from '../../support/distributions';
import { clamp, evenIndices, total } from '../../support/numbers';

// How RANSAC tells inliers from outliers.

/** Residuals below this many radians are rounding error. */
export const LEAST_DISTANCE = 1e-6;

/** The real dimension of the samples' Grassmannian, and the greatest distance in it. */
export function extentOf(samples: Samples) {
  const { n, p } = sizeOf(samples);
  return {
    dimension: p * (n - p) * blockSize(samples.stack),
    diameter: (Math.PI / 2) * Math.sqrt(Math.min(p, n - p)),
  };
}

/** A consensus is a majority, and more than the two samples that any geodesic fits. */
export const leastConsensus = (count: number): number => Math.min(count, Math.max(3, (count >> 1) + 1));

export const MOST_MIXTURE_DIMENSIONS = 3;

/**
 * Scores squared residuals as Gaussian inliers among uniform outliers. The score is the negative log likelihood of the
 * best split, and `inliers` is how many of the nearest samples that split keeps.
 */
export function mixtureScorer(samples: Samples) {
  const { count } = samples;
  const { dimension, diameter } = extentOf(samples);
  const d = Math.min(dimension, MOST_MIXTURE_DIMENSIONS);
  const logVolume = Math.log([2, Math.PI, (4 / 3) * Math.PI][d - 1] * diameter ** d);
  const ofOutliers = Float64Array.from(
    { length: count + 1 },
    (_, kept) => (count - kept) * logVolume - logGamma(kept + 1) - logGamma(count - kept + 1),
  );
  return (squares: Float64Array) => {
    const sorted = squares.toSorted();
    let best = { score: Infinity, inliers: count };
    for (let kept = 1, sum = 0; kept <= count; kept++) {
      sum += sorted[kept - 1];
      if (kept < leastConsensus(count)) continue;
      const freedom = Math.max(1, kept - 2) * d;
      const variance = sum / freedom + LEAST_DISTANCE ** 2;
      const score = (freedom / 2) * Math.log(2 * Math.PI * Math.E * variance) + ofOutliers[kept];
      if (score < best.score) best = { score, inliers: kept };
    }
    return best;
  };
}

/** The residuals' total variance over their greatest in one direction: 1 if they lie along a line. */
function effectiveDimension(path: Geodesic, samples: Samples, t: Float64Array): number {
  const rows = evenIndices(samples.count, 60);
  const { stack } = generateSamples(rows.length, (k) => {
    const time = t[rows[k]];
    const fitted = pointAt(path, time);
    const residual = log(fitted, sampleAt(samples, rows[k]));
    return flattened(transportAlong(geodesic(fitted, velocityAt(path, time)), -time, residual));
  });
  const scores = transposeTimes(leadingVectors(stack, 1), stack);
  return clamp(inner(stack, stack) / inner(scores, scores) || 1, 1, extentOf(samples).dimension);
}

/**
 * The distance past which a sample is an outlier, given the inliers and their squared residuals: an F test of its squared
 * distance against their mean square, at the given level. Noise that lies in a few
 * directions has a longer tail, so the degrees of freedom come from the residuals.
 */
export function outlierThreshold(
  path: Geodesic,
  inliers: { samples: Samples; t: Float64Array; squares: Float64Array },
  level: number,
): number {
  const kept = inliers.samples.count;
  const freedom = Math.max(1, kept - 2);
  const dimension = effectiveDimension(path, inliers.samples, inliers.t);
  const critical = fCritical(level, dimension, dimension * freedom);
  // A sample left out of the fit also has the fit's error, of average leverage 2 / kept.
  const meanSquare = (total(inliers.squares) / freedom) * (1 + 2 / kept);
  return Math.max(LEAST_DISTANCE, Math.sqrt(critical * meanSquare));
}
