import { norm, scaled, tabulate, type Matrix } from '../linalg/matrix';
import { projectOut } from '../linalg/products';
import { polar } from '../linalg/svd';
import { gaussian, type Random } from '../support/random';

/** A uniform point of G(p,n), real or complex. */
export function randomPoint(random: Random, n: number, p: number, complex = false): Matrix {
  const step = complex ? 2 : 1;
  return polar(tabulate(n * step, p * step, gaussian(random), complex));
}

/** A tangent at Y whose coordinates are independent and standard normal. */
export const gaussianTangent = (random: Random, y: Matrix): Matrix =>
  projectOut(y, tabulate(y.rows, y.cols, gaussian(random), y.complex));

/** A tangent at Y of the given length, in a uniform direction. */
export function randomTangent(random: Random, y: Matrix, length: number): Matrix {
  const tangent = gaussianTangent(random, y);
  return scaled(tangent, length / norm(tangent));
}
