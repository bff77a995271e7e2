import { dot, blockSize, type Matrix } from '../linalg/matrix';
import { projectOut, transposeTimes } from '../linalg/products';
import { singularValues } from '../linalg/svd';

/**
 * The principal angles between two subspaces, ascending: θ = atan2(sin θ, cos θ), with the cosines from XᵀY
 * and the sines from Y − XXᵀY. Cosines alone lose half the digits near 0, and sines alone near π/2.
 */
export function principalAngles(x: Matrix, y: Matrix): Float64Array {
  const cos = singularValues(transposeTimes(x, y));
  const sin = singularValues(projectOut(x, y));
  const step = blockSize(x);
  return new Float64Array(x.cols / step).map((_, k) => Math.atan2(sin[x.cols - 1 - k * step], cos[k * step]));
}

/** The squared geodesic distance, ‖θ‖². */
export function squaredDistance(x: Matrix, y: Matrix): number {
  const angles = principalAngles(x, y);
  return dot(angles, angles);
}

/** The geodesic distance, ‖θ‖: the length of the shortest path. */
export const distance = (x: Matrix, y: Matrix): number => Math.sqrt(squaredDistance(x, y));

/** The projection (chordal) distance, ‖sin θ‖. */
export const projectionDistance = (x: Matrix, y: Matrix): number =>
  Math.hypot(...principalAngles(x, y).map(Math.sin));
