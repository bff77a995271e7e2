import { least } from 'd3-array';
import { angleOverSine } from '../geometry/geodesic';
import {
  accumulate,
  inner,
  norm,
  plus,
  scaleColumns,
  scaled,
  zerosLike,
  type Matrix,
} from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { singularValues, svd } from '../linalg/svd';
import { evenIndices, indicesOfSmallest, percentile, total } from '../support/numbers';
import { centred, mirrors } from './landmarks';

/** Centred, and of centroid size 1. */
export function unitShape(landmarks: Matrix): Matrix {
  const shape = centred(landmarks);
  return scaled(shape, 1 / (norm(shape) || 1));
}

/** The rotation, never a reflection, that is nearest a 2×2 or 3×3 matrix. */
export function nearestRotation(m: Matrix): Matrix {
  const { u, w } = svd(m);
  const last = mirrors(u) === mirrors(w) ? 1 : -1;
  return timesTranspose(
    scaleColumns(u, (j) => (j === m.cols - 1 ? last : 1)),
    w,
  );
}

/** A centred shape, rotated to lie nearest `reference`. */
export const rotatedTo = (shape: Matrix, reference: Matrix): Matrix =>
  times(shape, nearestRotation(transposeTimes(shape, reference)));

/** The Procrustes distances between unit shapes, in radians: by rotation alone, and with a mirror as well. */
export function procrustes(shape: Matrix, reference: Matrix) {
  const overlap = transposeTimes(shape, reference);
  const s = singularValues(overlap);
  const [best, other] = [total(s), total(s) - 2 * s[s.length - 1]].map((cos) => Math.acos(Math.min(1, cos)));
  const [direct, mirrored] = mirrors(overlap) ? [other, best] : [best, other];
  return { direct, mirrored, rotation: nearestRotation(overlap) };
}

/**
 * Generalized Procrustes analysis: the Fréchet mean of unit shapes that are each rotated to it. The logs at a unit shape
 * M sum to zero where M is parallel to Σ(θᵢ / sin θᵢ)·Zᵢ, so each round rotates the shapes and takes that sum.
 */
export function procrustesMean(shapes: Matrix[]): Matrix {
  let mean = shapes[0];
  for (let round = 0, change = 1; round < 200 && change > 1e-13; round++) {
    const sum = zerosLike(mean);
    for (const shape of shapes) {
      const rotated = rotatedTo(shape, mean);
      accumulate(sum.data, rotated.data, angleOverSine(inner(rotated, mean)));
    }
    const next = scaled(sum, 1 / norm(sum));
    change = norm(plus(next, mean, -1));
    mean = next;
  }
  return mean;
}

/** A mean shape that misplaced specimens do not disturb: that of the half nearest the most central of a few. */
export function typicalShape(count: number, unitShapeAt: (index: number) => Matrix): Matrix {
  const shapes = evenIndices(count, 25).map(unitShapeAt);
  const distancesFrom = (centre: Matrix) => shapes.map((shape) => procrustes(shape, centre).direct);
  const central = least(shapes, (centre) => percentile(distancesFrom(centre), 0.5)) ?? shapes[0];
  const sum = zerosLike(central);
  for (const k of indicesOfSmallest(distancesFrom(central), Math.ceil(shapes.length / 2))) {
    accumulate(sum.data, rotatedTo(shapes[k], central).data);
  }
  return unitShape(sum);
}

/** `shape`, with its difference from `base` multiplied. */
export const exaggerated = (shape: Matrix, base: Matrix, factor: number): Matrix =>
  plus(base, plus(shape, base, -1), factor);
