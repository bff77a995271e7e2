import { inverse as denseInverse, WrapperMatrix1D } from 'ml-matrix';
import { identity, plus, tabulate, type Matrix } from './matrix';

/** (M + ridge·I)⁻¹ for a small square M. */
export function inverse(square: Matrix, ridge = 0): Matrix {
  const { rows: size, complex } = square;
  const { data } = plus(square, identity(size), ridge);
  const solved = denseInverse(new WrapperMatrix1D(data, { rows: size }));
  return tabulate(size, size, (i, j) => solved.get(j, i), complex);
}
