import { GrowingBasis } from './basis';
import {
  allocate,
  columns,
  completeBlocks,
  copy,
  identity,
  plus,
  scaleColumns,
  tabulate,
  blockSize,
  type Matrix,
} from './matrix';
import { projectOut, times, timesTranspose, transposeTimes } from './products';

/** M = U·diag(s)·Wᵀ with s descending. A complex matrix lists each singular value twice. */
export interface Svd {
  u: Matrix;
  s: Float64Array;
  w: Matrix;
}

function rotateColumns({ rows, data }: Matrix, j: number, k: number, cos: number, sin: number): void {
  for (let x = j * rows, y = k * rows, end = x + rows; x < end; x++, y++) {
    const a = data[x];
    const b = data[y];
    data[x] = cos * a - sin * b;
    data[y] = sin * a + cos * b;
  }
}

function columnDot({ rows, data }: Matrix, j: number, k: number): number {
  let sum = 0;
  for (let x = j * rows, y = k * rows, end = x + rows; x < end; x++, y++) sum += data[x] * data[y];
  return sum;
}

/**
 * Applies one Givens rotation to columns j and k of both matrices, and to columns j + 1 and k + 1 if they are
 * complex.
 */
function rotateBoth(a: Matrix, w: Matrix, j: number, k: number, cos: number, sin: number): void {
  for (let half = 0; half < blockSize(a); half++) {
    rotateColumns(a, j + half, k + half, cos, sin);
    rotateColumns(w, j + half, k + half, cos, sin);
  }
}

/**
 * One-sided Jacobi: rotates pairs of columns of `a`, and the same pairs of `w`, until those of `a` are orthogonal.
 * Unlike a decomposition of AᵀA it keeps small singular values accurate, which small principal angles need. Returns
 * the columns' squared norms.
 */
function orthogonalize(a: Matrix, w: Matrix): Float64Array {
  const step = blockSize(a);
  const squaredNorms = allocate(a.cols);
  for (let sweep = 0, rotated = true; ; sweep++) {
    for (let j = 0; j < a.cols; j += step) squaredNorms[j] = squaredNorms[j + step - 1] = columnDot(a, j, j);
    if (!rotated || sweep === 40) return squaredNorms;
    rotated = false;
    for (let j = 0; j < a.cols; j += step) {
      for (let k = j + step; k < a.cols; k += step) {
        const real = columnDot(a, j, k);
        const imaginary = a.complex ? columnDot(a, j, k + 1) : 0;
        if (!(real * real + imaginary * imaginary > 1e-30 * Math.abs(squaredNorms[j] * squaredNorms[k])))
          continue;
        let offDiagonal = real;
        if (imaginary !== 0) {
          // A change of phase in column k makes the pair's inner product real.
          offDiagonal = Math.hypot(real, imaginary);
          rotateColumns(a, k, k + 1, real / offDiagonal, -imaginary / offDiagonal);
          rotateColumns(w, k, k + 1, real / offDiagonal, -imaginary / offDiagonal);
        }
        const cot = (squaredNorms[k] - squaredNorms[j]) / (2 * offDiagonal);
        const tan = (cot < 0 ? -1 : 1) / (Math.abs(cot) + Math.sqrt(1 + cot * cot));
        const cos = 1 / Math.sqrt(1 + tan * tan);
        rotateBoth(a, w, j, k, cos, cos * tan);
        squaredNorms[j] -= tan * offDiagonal;
        squaredNorms[k] += tan * offDiagonal;
        rotated ||= Math.abs(tan) > 1e-17;
      }
    }
  }
}

/**
 * The SVD of a thin or small matrix, with a zero column in U wherever the singular value is negligible
 * beside the largest, or below `floor`.
 */
export function compactSvd(m: Matrix, floor = 1e-150): Svd {
  const a = copy(m);
  const w = identity(m.cols, m.complex);
  const s = orthogonalize(a, w);
  const step = blockSize(m);
  for (let j = 0; j < m.cols; j += step) {
    let longest = j;
    for (let k = j + step; k < m.cols; k += step) if (s[k] > s[longest]) longest = k;
    if (longest === j) continue;
    rotateBoth(a, w, j, longest, 0, 1);
    for (let h = 0; h < step; h++) [s[j + h], s[longest + h]] = [s[longest + h], s[j + h]];
  }
  const tolerance = Math.max(floor, 1e-14 * Math.sqrt(s[0]));
  for (let j = 0; j < m.cols; j++) s[j] = s[j] > tolerance * tolerance ? Math.sqrt(s[j]) : 0;
  const u = scaleColumns(a, (j) => (s[j] > 0 ? 1 / s[j] : 0));
  return { u: completeBlocks(u), s, w: completeBlocks(w) };
}

/** As `compactSvd`, but U is orthonormal whatever the rank. Needs rows ≥ cols. */
export function svd(m: Matrix): Svd {
  const { u, s, w } = compactSvd(m);
  const rank = s.indexOf(0);
  if (rank < 0) return { u, s, w };
  const basis = new GrowingBasis(m.rows, m.cols, m.complex);
  basis.add(columns(u, 0, rank), 0.5);
  return { u: basis.fill(), s, w };
}

export const singularValues = (m: Matrix): Float64Array => compactSvd(m).s;

/** The polar factor UWᵀ: the orthonormal matrix nearest M, and a basis of its span that varies smoothly with M. */
export function polar(m: Matrix): Matrix {
  const { u, w } = svd(m);
  return timesTranspose(u, w);
}

/**
 * `polar`, with its pullback, which maps a gradient with respect to the result to the gradient with respect to M:
 * G ↦ (U·[(Ĝ − Ĝᵀ)ᵢⱼ / (sᵢ + sⱼ)] + (I − UUᵀ)·GW·diag(1/s))·Wᵀ, where Ĝ = UᵀGW.
 */
export function polarWithPullback(m: Matrix): [Matrix, (gradient: Matrix) => Matrix] {
  const { u, s, w } = svd(m);
  const p = m.cols;
  const pullback = (gradient: Matrix) => {
    const rotated = times(gradient, w);
    const g = transposeTimes(u, rotated).data;
    const skew = tabulate(p, p, (i, j) => (g[i + j * p] - g[j + i * p]) / (s[i] + s[j]), m.complex);
    return timesTranspose(
      plus(
        times(u, skew),
        scaleColumns(projectOut(u, rotated), (j) => 1 / s[j]),
      ),
      w,
    );
  };
  return [timesTranspose(u, w), pullback];
}
