import { angleOverSine } from '../geometry/geodesic';
import { Overlap } from '../geometry/overlap';
import { sampleAt, stacked, type Samples } from '../geometry/samples';
import { inverse } from '../linalg/inverse';
import { columns, dot, scaleColumns, scaled, hstack, wrap, type Matrix } from '../linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { svd } from '../linalg/svd';
import type { DistanceName } from './reducer';

/*
 * What the iterative forms of nested Grassmann reduction share. Losses are summed over real columns, like
 * their gradients, so a complex space counts each twice.
 */

/** The squared distance as a function of the p×p overlap C in `overlap.matrix`. Its slope in C is −2·`factor`. */
export function overlapLoss(overlap: Overlap, distance: DistanceName): number {
  if (distance === 'geodesic') return overlap.measure();
  const { cols, data } = overlap.matrix;
  overlap.factor.set(data);
  return cols - dot(data, data);
}

export const overlapGradient = ({ matrix, factor }: Overlap): Matrix =>
  scaled(wrap(matrix.rows, matrix.cols, factor, matrix.complex), -2);

/** AᵀXᵢ for every sample. */
export const projectOnto = (a: Matrix, { stack, p }: Samples): Samples =>
  stacked(transposeTimes(a, stack), p);

/** The gradient in A, from the gradients in each AᵀXᵢ side by side. */
export const pullBackGradient = ({ stack }: Samples, slopes: Matrix): Matrix => timesTranspose(stack, slopes);

/**
 * Moving A by D moves a reconstruction by about D·Zᵢ, so the Gauss–Newton matrix is 2·ΣZᵢZᵢᵀ, applied from the
 * right. The variance along A's columns spans many decades, so plain gradient steps would converge very slowly.
 */
export function rightPreconditioner(
  reduced: Matrix,
  ridge: number,
): (gradient: Float64Array) => Float64Array {
  const solved = inverse(scaled(timesTranspose(reduced, reduced), 2), ridge);
  return (gradient) =>
    times(wrap(gradient.length / solved.rows, solved.rows, gradient, solved.complex), solved).data;
}

/** Σd²(Xᵢ, AAᵀXᵢ) by the geodesic distance: the cosines are the singular values of AᵀXᵢ. */
export function geodesicLoss(samples: Samples, a: Matrix) {
  const projections = projectOnto(a, samples);
  let value = 0;
  const slopes = Array.from({ length: samples.count }, (_, i) => {
    const { u, s, w } = svd(sampleAt(projections, i));
    for (const cos of s) value += Math.acos(Math.min(cos, 1)) ** 2;
    return timesTranspose(
      scaleColumns(u, (j) => -2 * angleOverSine(s[j])),
      w,
    );
  });
  return { a, value, gradient: projectOut(a, pullBackGradient(samples, hstack(slopes))).data };
}

export const splitColumns = (m: Matrix, first: number): [Matrix, Matrix] => [
  columns(m, 0, first),
  columns(m, first, m.cols - first),
];
