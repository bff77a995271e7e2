import { log } from '../geometry/geodesic';
import { generateSamples, sampleAt, type Samples } from '../geometry/samples';
import { accumulate, columns, scaled, tabulate, blockSize, zeros, type Matrix } from '../linalg/matrix';

/** A matrix's entries in one column. For complex PGA it is a complex column, which stacks T with iT. */
export function flattened(m: Matrix, complex = false): Matrix {
  const step = blockSize(m);
  const entry = (k: number) => m.data[(k % m.rows) + Math.floor(k / m.rows) * step * m.rows];
  return tabulate(m.data.length / step, complex ? 2 : 1, entry, complex);
}

export const unflattened = (column: Matrix, like: Matrix): Matrix =>
  tabulate(like.rows, like.cols, (i, j) => column.data[i + (j / blockSize(like)) * like.rows], like.complex);

/** Each sample's log at `mean`, as a column. */
export const flatLogs = (samples: Samples, mean: Matrix, complex = false): Samples =>
  generateSamples(samples.count, (i) => flattened(log(mean, sampleAt(samples, i)), complex));

/** Subtracts the mean column in place, and returns it. */
export function centreColumns(m: Matrix): Matrix {
  const sum = zeros(m.rows, 1);
  for (let j = 0; j < m.cols; j++) accumulate(sum.data, columns(m, j, 1).data);
  const centre = scaled(sum, 1 / m.cols);
  for (let j = 0; j < m.cols; j++) accumulate(columns(m, j, 1).data, centre.data, -1);
  return centre;
}
