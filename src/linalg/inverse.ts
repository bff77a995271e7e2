import { vstack, accumulate, columns, identity, plus, tabulate, type Matrix } from './matrix';

/** (M + ridge·I)⁻¹ for a small square M, by Gauss–Jordan elimination on the columns with partial pivoting. */
export function inverse(square: Matrix, ridge = 0): Matrix {
  const { rows: size, complex } = square;
  // The column operations that turn M into I turn the I below it into the inverse.
  const both = vstack([plus(square, identity(size), ridge), identity(size)]);
  const work = Array.from({ length: size }, (_, j) => columns(both, j, 1).data);
  for (let k = 0; k < size; k++) {
    let largest = k;
    for (let j = k + 1; j < size; j++) if (Math.abs(work[j][k]) > Math.abs(work[largest][k])) largest = j;
    [work[k], work[largest]] = [work[largest], work[k]];
    const pivot = work[k][k];
    if (pivot === 0) throw new Error('The matrix is singular.');
    for (let i = k; i < 2 * size; i++) work[k][i] /= pivot;
    for (let j = 0; j < size; j++) if (j !== k) accumulate(work[j], work[k], -work[j][k]);
  }
  return tabulate(size, size, (i, j) => work[j][size + i], complex);
}
