import { gaussian, seeded } from '../support/random';
import { GrowingBasis } from './basis';
import { columns, copy, norm, hstack, tabulate, blockSize, type Matrix } from './matrix';
import { projectOut, times, timesTranspose, transposeTimes } from './products';
import { symmetricEigen } from './symmetric';

/** Up to this size a dense decomposition is quicker than iterating. */
const DENSE_SIZE = 96;

/** The `count` eigenvectors of a symmetric (or Hermitian) matrix with the largest eigenvalues, largest first. */
export function topEigenvectors(symmetric: Matrix, count: number): Matrix {
  const { rows: size, complex } = symmetric;
  const { vectors } = symmetricEigen(symmetric);
  const step = blockSize(symmetric);
  const descending = tabulate(size, size * step, (i, j) => vectors[j / step][i], complex);
  if (!complex) return copy(columns(descending, 0, count));
  // A real form has each eigenvector twice, as v and iv; the second of a pair adds nothing to the basis.
  const basis = new GrowingBasis(size, count, true);
  basis.add(descending, 0.5 / Math.sqrt(size));
  return basis.fill();
}

/** A Gaussian matrix with a fixed seed. Iterations that start from it do not depend on the samples' bases or order. */
export function genericMatrix(rows: number, cols: number, complex: boolean): Matrix {
  return tabulate(rows, cols, gaussian(seeded(0)), complex);
}

/** The top eigenvectors of XXᵀ by block Krylov iteration with Rayleigh–Ritz. It never forms XXᵀ or XᵀX. */
function krylovVectors(x: Matrix, count: number): Matrix {
  const blocks: Matrix[] = [];
  const images: Matrix[] = [];
  const projections: Matrix[] = [];
  let next = times(x, transposeTimes(x, genericMatrix(x.rows, count + 2 * blockSize(x), x.complex)));
  for (let checkAt = 3; ;) {
    const earlier = blocks.length > 0 ? hstack(blocks) : columns(x, 0, 0);
    const newDirections = new GrowingBasis(x.rows, next.cols, x.complex);
    newDirections.add(projectOut(earlier, projectOut(earlier, next)), 1e-13 * norm(next));
    const exhausted = newDirections.size === 0;
    if (!exhausted) {
      const block = new GrowingBasis(x.rows, newDirections.size, x.complex);
      block.add(projectOut(earlier, newDirections.matrix), 0.5);
      const projection = transposeTimes(x, block.matrix);
      next = times(x, projection);
      blocks.push(block.matrix);
      projections.push(projection);
      images.push(next);
      if (blocks.length < checkAt) continue;
      checkAt = Math.ceil(1.5 * checkAt);
    }
    if (blocks.length === 0) return earlier;
    const projection = hstack(projections);
    const ritzCoefficients = topEigenvectors(
      transposeTimes(projection, projection),
      Math.min(count, projection.cols),
    );
    const vectors = times(hstack(blocks), ritzCoefficients);
    const image = times(hstack(images), ritzCoefficients);
    if (exhausted || norm(projectOut(vectors, image)) <= 1e-11 * norm(image)) return vectors;
  }
}

/** The leading left singular vectors of X, at most `count` and no more than its rank. */
export function leadingVectors(x: Matrix, count: number): Matrix {
  const shorter = Math.min(x.rows, x.cols);
  const wanted = Math.min(count, shorter);
  let vectors: Matrix;
  if (shorter > Math.max(DENSE_SIZE, 12 * wanted)) vectors = krylovVectors(x, wanted);
  else if (x.rows <= x.cols) vectors = topEigenvectors(timesTranspose(x, x), wanted);
  else {
    const basis = new GrowingBasis(x.rows, wanted, x.complex);
    basis.add(times(x, topEigenvectors(transposeTimes(x, x), wanted)), 1e-7 * norm(x));
    return basis.matrix;
  }
  // In XXᵀ, singular values below about 1e-8·‖X‖ are lost to rounding. Their vectors come last, and are dropped.
  const projection = transposeTimes(x, vectors);
  const tolerance = 1e-7 * norm(x);
  let rank = vectors.cols;
  while (rank > 0 && !(norm(columns(projection, rank - blockSize(x), blockSize(x))) > tolerance))
    rank -= blockSize(x);
  return columns(vectors, 0, rank);
}

/** Exactly `count` orthonormal columns: the leading left singular vectors, completed arbitrarily beyond X's rank. */
export function leadingBasis(x: Matrix, count: number): Matrix {
  const basis = new GrowingBasis(x.rows, count, x.complex);
  basis.add(leadingVectors(x, count), 0.5);
  return basis.fill();
}
