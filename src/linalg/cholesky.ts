import { zeros, type Matrix } from './matrix';

/** Columns that are solved together, so that each earlier column is read once for all of them. */
const BLOCK = 4;

/**
 * Forward substitution: solves Rᵀx = b in place, in rows `from` to `to` of up to four columns. A zero pivot gives
 * 0.
 */
function forwardSubstitute(
  r: Matrix,
  b: Matrix,
  first: number,
  count: number,
  from: number,
  to: number,
): void {
  const { rows: n, data: upper } = r;
  const x = b.data;
  // With fewer than four columns, the last one is repeated.
  const [x0, x1, x2, x3] = [0, 1, 2, 3].map((k) => (first + Math.min(k, count - 1)) * b.rows);
  for (let i = from; i < to; i++) {
    // prettier-ignore
    let s0 = x[x0 + i], s1 = x[x1 + i], s2 = x[x2 + i], s3 = x[x3 + i];
    for (let k = 0, at = i * n; k < i; k++) {
      const value = upper[at + k];
      // prettier-ignore
      { s0 -= value * x[x0 + k]; s1 -= value * x[x1 + k]; s2 -= value * x[x2 + k]; s3 -= value * x[x3 + k]; }
    }
    const scale = upper[i + i * n] > 0 ? 1 / upper[i + i * n] : 0;
    // prettier-ignore
    { x[x0 + i] = s0 * scale; x[x1 + i] = s1 * scale; x[x2 + i] = s2 * scale; x[x3 + i] = s3 * scale; }
  }
}

/**
 * The Cholesky factor R, with RᵀR = G, of a Gram matrix of unit vectors. It reads the upper triangle of G and
 * overwrites G. The columns of R are the vectors' coordinates in an orthonormal basis of their span. A vector that
 * depends linearly on the earlier ones gets a zero pivot.
 */
export function choleskyInPlace(gram: Matrix): Matrix {
  const { rows: n, data } = gram;
  for (let first = 0; first < n; first += BLOCK) {
    const count = Math.min(BLOCK, n - first);
    forwardSubstitute(gram, gram, first, count, 0, first);
    for (let j = first; j < first + count; j++) {
      forwardSubstitute(gram, gram, j, 1, first, j);
      let squaredPivot = data[j + j * n];
      for (let k = j * n; k < j + j * n; k++) squaredPivot -= data[k] * data[k];
      data[j + j * n] = squaredPivot > 1e-11 ? Math.sqrt(squaredPivot) : 0;
      data.fill(0, j + 1 + j * n, (j + 1) * n);
    }
  }
  return gram;
}

/** R⁻ᵀB by forward substitution, in place. */
export function solveTransposed(r: Matrix, b: Matrix): Matrix {
  for (let first = 0; first < b.cols; first += BLOCK)
    forwardSubstitute(r, b, first, Math.min(BLOCK, b.cols - first), 0, r.rows);
  return b;
}

/** R⁻¹B by back substitution. */
export function solveUpper({ rows: n, data: upper }: Matrix, b: Matrix): Matrix {
  const solved = zeros(n, b.cols);
  const x = solved.data;
  x.set(b.data);
  for (let at = 0; at < x.length; at += n) {
    for (let i = n - 1; i >= 0; i--) {
      const value = (x[at + i] = upper[i + i * n] > 0 ? x[at + i] / upper[i + i * n] : 0);
      for (let k = 0; k < i; k++) x[at + k] -= value * upper[k + i * n];
    }
  }
  return solved;
}
