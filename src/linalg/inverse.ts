import { inverse as denseInverse, WrapperMatrix1D } from 'ml-matrix';
import { identity, plus, tabulate, type Matrix } from './matrix';

/** (M + ridge·I)⁻¹ for a small symmetric M. */
export function inverse(symmetric: Matrix, ridge = 0): Matrix {
  const { rows: size, complex } = symmetric;
  const { data } = plus(symmetric, identity(size), ridge);
  const solved = denseInverse(new WrapperMatrix1D(data, { rows: size }));
  return tabulate(size, size, (i, j) => solved.get(j, i), complex);
}
