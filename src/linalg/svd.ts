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
  width,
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

/** Turns columns j and k of both matrices by one angle, together with their partners if complex. */
function rotateBoth(a: Matrix, w: Matrix, j: number, k: number, cos: number, sin: number): void {
  for (let half = 0; half < width(a); half++) {
    rotateColumns(a, j + half, k + half, cos, sin);
    rotateColumns(w, j + half, k + half, cos, sin);
  }
}

/**
 * One-sided Jacobi: turns pairs of columns of `a`, and of `w` alike, until those of `a` are perpendicular.
 * Unlike a decomposition of AᵀA it keeps small singular values accurate, which tiny angles depend on.
 * Returns the columns' squared lengths.
 */
function orthogonalize(a: Matrix, w: Matrix): Float64Array {
  const step = width(a);
  const squares = allocate(a.cols);
  for (let sweep = 0, turned = true; ; sweep++) {
    for (let j = 0; j < a.cols; j += step) squares[j] = squares[j + step - 1] = columnDot(a, j, j);
    if (!turned || sweep === 40) return squares;
    turned = false;
    for (let j = 0; j < a.cols; j += step) {
      for (let k = j + step; k < a.cols; k += step) {
        const real = columnDot(a, j, k);
        const imaginary = a.complex ? columnDot(a, j, k + 1) : 0;
        if (!(real * real + imaginary * imaginary > 1e-30 * Math.abs(squares[j] * squares[k]))) continue;
        let overlap = real;
        if (imaginary !== 0) {
          // A change of phase in column k makes the pair's inner product real.
          overlap = Math.hypot(real, imaginary);
          rotateColumns(a, k, k + 1, real / overlap, -imaginary / overlap);
          rotateColumns(w, k, k + 1, real / overlap, -imaginary / overlap);
        }
        const cot = (squares[k] - squares[j]) / (2 * overlap);
        const tan = (cot < 0 ? -1 : 1) / (Math.abs(cot) + Math.sqrt(1 + cot * cot));
        const cos = 1 / Math.sqrt(1 + tan * tan);
        rotateBoth(a, w, j, k, cos, cos * tan);
        squares[j] -= tan * overlap;
        squares[k] += tan * overlap;
        turned ||= Math.abs(tan) > 1e-17;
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
  const step = width(m);
  for (let j = 0; j < m.cols; j += step) {
    let longest = j;
    for (let k = j + step; k < m.cols; k += step) if (s[k] > s[longest]) longest = k;
    if (longest === j) continue;
    rotateBoth(a, w, j, longest, 0, 1);
    for (let h = 0; h < step; h++) [s[j + h], s[longest + h]] = [s[longest + h], s[j + h]];
  }
  const least = Math.max(floor, 1e-14 * Math.sqrt(s[0]));
  for (let j = 0; j < m.cols; j++) s[j] = s[j] > least * least ? Math.sqrt(s[j]) : 0;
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

/** The orthonormal matrix nearest M, UWᵀ: a basis of its span that varies smoothly with it. */
export function polar(m: Matrix): Matrix {
  const { u, w } = svd(m);
  return timesTranspose(u, w);
}

/**
 * `polar`, with the map that turns a gradient in its result into the gradient in M:
 * G ↦ (U·[(Ĝ − Ĝᵀ)ᵢⱼ / (sᵢ + sⱼ)] + (I − UUᵀ)·GW·diag(1/s))·Wᵀ, where Ĝ = UᵀGW.
 */
export function polarWithPullback(m: Matrix): [Matrix, (gradient: Matrix) => Matrix] {
  const { u, s, w } = svd(m);
  const p = m.cols;
  const pullback = (gradient: Matrix) => {
    const turned = times(gradient, w);
    const g = transposeTimes(u, turned).data;
    const spin = tabulate(p, p, (i, j) => (g[i + j * p] - g[j + i * p]) / (s[i] + s[j]), m.complex);
    return timesTranspose(
      plus(
        times(u, spin),
        scaleColumns(projectOut(u, turned), (j) => 1 / s[j]),
      ),
      w,
    );
  };
  return [timesTranspose(u, w), pullback];
}
