import { inverse } from '../linalg/inverse';
import { norm, tabulate, type Matrix } from '../linalg/matrix';
import { times } from '../linalg/products';
import { centred } from './landmarks';

/**
 * The thin-plate spline that takes the landmarks `from` to the landmarks `to`, as a map of rows of points. Its
 * kernel is r²·log r in 2D and −r in 3D.
 */
export function thinPlate(from: Matrix): (to: Matrix, points: Matrix) => Matrix {
  const { rows: k, cols: d } = from;
  const unit = norm(centred(from)) / Math.sqrt(k) || 1;
  const termsOf = (points: Matrix) =>
    tabulate(points.rows, k + 1 + d, (i, j) => {
      const along = (axis: number, landmark: number) =>
        (points.data[i + axis * points.rows] - from.data[landmark + axis * k]) / unit;
      if (j >= k) return j === k ? 1 : along(j - k - 1, 0);
      let square = 0;
      for (let axis = 0; axis < d; axis++) square += along(axis, j) ** 2;
      return d === 3 ? -Math.sqrt(square) : square > 0 ? (square * Math.log(square)) / 2 : 0;
    });
  const kernel = termsOf(from).data;
  // The ridges let landmarks coincide, or all lie in one line or plane.
  const system = tabulate(
    k + 1 + d,
    k + 1 + d,
    (i, j) =>
      (i < k ? kernel[i + j * k] : j < k ? kernel[j + i * k] : 0) + (i !== j ? 0 : i < k ? 1e-9 : -1e-12),
  );
  const solved = inverse(system);
  return (to, points) =>
    times(
      termsOf(points),
      times(
        solved,
        tabulate(k + 1 + d, d, (i, axis) => (i < k ? to.data[i + axis * k] : 0)),
      ),
    );
}
