import { accumulate, columns, copy, dot, zeros, type Matrix } from '../../linalg/matrix';
import { average } from '../../support/numbers';
import { designRow, type Covariates, type Design } from './design';

/** An orthonormal basis of a design matrix's centred columns: q = (X − means)·transform. */
export interface CentredBasis {
  q: Matrix;
  means: number[];
  transform: Matrix;
}

/** A column adds nothing if less than this share of it lies outside the constant and the columns before it. */
const DEPENDENT = 1e-9;

/** By Gram–Schmidt, so the first columns of q span the first of X. Those that add nothing are left out. */
export function centredBasis(x: Matrix): CentredBasis {
  const [q, transform] = [zeros(x.rows, x.cols), zeros(x.cols, x.cols)];
  const column = (m: Matrix, j: number) => columns(m, j, 1).data;
  const means: number[] = [];
  let rank = 0;
  for (let j = 0; j < x.cols; j++) {
    const given = column(x, j);
    means.push(average(given));
    const rest = given.map((value) => value - means[j]);
    const recipe = new Float64Array(x.cols);
    recipe[j] = 1;
    // The second pass removes what cancellation left in the first.
    for (let step = 0; step < 2 * rank; step++) {
      const share = dot(column(q, step % rank), rest);
      accumulate(rest, column(q, step % rank), -share);
      accumulate(recipe, column(transform, step % rank), -share);
    }
    const length = Math.sqrt(dot(rest, rest));
    if (!(length > DEPENDENT * Math.sqrt(dot(given, given)))) continue;
    accumulate(column(q, rank), rest, 1 / length);
    accumulate(column(transform, rank++), recipe, 1 / length);
  }
  return { q: columns(q, 0, rank), means, transform: copy(columns(transform, 0, rank)) };
}

/** A design with the means of its columns, which is all that a linear model needs beside its slopes. */
export interface CentredDesign {
  design: Design;
  means: number[];
}

export const centredRow = ({ design, means }: CentredDesign, covariates: Covariates): Float64Array =>
  new Float64Array(designRow(design, covariates).map((value, j) => value - means[j]));
