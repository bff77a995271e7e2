import {
  allocate,
  columns,
  completeBlocks,
  plus,
  hstack,
  blockSize,
  zeros,
  type Matrix,
} from '../linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import type { Geodesic } from './geodesic';
import { Overlap } from './overlap';
import type { Samples } from './samples';

/*
 * Jacobi fields. Along a geodesic whose velocity has singular values s, the tangent space splits into independent modes:
 * changing the start by a and the velocity by b moves the point at time t by a·cos ωt + b·sin(ωt)/ω.
 * In the basis YW a tangent is `outer` + U·`inner`. Column j of `outer` has frequency sⱼ. The symmetric part
 * of `inner` has frequencies sₗ − sⱼ, and its antisymmetric part sₗ + sⱼ.
 */

export interface JacobiModes {
  outer: Matrix;
  /** p×p: the symmetric part on and above the diagonal, the antisymmetric part below it. */
  inner: Matrix;
}

/** The frequency of each mode: first the p columns of `outer`, then the entries of `inner`. */
export function frequencies({ s }: Geodesic): Float64Array {
  const p = s.length;
  const omega = allocate(p + p * p);
  omega.set(s);
  for (let j = 0; j < p; j++)
    for (let l = 0; l < p; l++) omega[p + l + j * p] = l <= j ? s[l] - s[j] : s[l] + s[j];
  return omega;
}

/** sin(ωt)/ω, given the sine. */
export const sineOver = (sin: number, omega: number, t: number): number =>
  Math.abs(omega) < 1e-6 ? t : sin / omega;

export function toModes({ frame, w }: Geodesic, tangent: Matrix): JacobiModes {
  const p = w.cols;
  const rotated = times(tangent, w);
  const frameCoordinates = transposeTimes(frame, rotated);
  const inner = zeros(p, p);
  for (let j = 0; j < p; j++) {
    for (let l = 0; l < p; l++) {
      const transposed = frameCoordinates.data[p + j + l * 2 * p];
      inner.data[l + j * p] =
        (frameCoordinates.data[p + l + j * 2 * p] + (l <= j ? transposed : -transposed)) / 2;
    }
  }
  return { outer: plus(rotated, times(frame, frameCoordinates), -1), inner };
}

export function fromModes({ frame, w }: Geodesic, { outer, inner }: JacobiModes): Matrix {
  const p = w.cols;
  const full = zeros(p, p, frame.complex);
  for (let j = 0; j < p; j++) {
    for (let l = 0; l < p; l++) {
      const entry = inner.data[l + j * p];
      const transposed = inner.data[j + l * p];
      full.data[l + j * p] = l === j ? entry : l < j ? entry - transposed : transposed + entry;
    }
  }
  return timesTranspose(plus(outer, times(columns(frame, p, p), completeBlocks(full))), w);
}

/** f·a + g·b, where f and g hold a factor for each mode, in the order of `frequencies`. */
export function mixModes(f: Float64Array, a: JacobiModes, g: Float64Array, b: JacobiModes): JacobiModes {
  const { rows, cols: p, complex } = a.outer;
  const outer = zeros(rows, p, complex);
  const inner = zeros(p, p);
  for (let j = 0; j < p; j++) {
    for (let k = j * rows; k < (j + 1) * rows; k++)
      outer.data[k] = f[j] * a.outer.data[k] + g[j] * b.outer.data[k];
  }
  for (let k = 0; k < p * p; k++) inner.data[k] = f[p + k] * a.inner.data[k] + g[p + k] * b.inner.data[k];
  return { outer, inner };
}

/** A geodesic's least-squares loss and its derivatives. Sums run over real columns, so a complex space doubles them. */
export interface LossAndGradient {
  /** Σd²(γ(tᵢ), Yᵢ) */
  squares: number;
  /** Minus half the gradient of `squares` with respect to the start, and to the velocity. */
  descentInStart: JacobiModes;
  descentInVelocity: JacobiModes;
  /** Minus half its derivative with respect to each tᵢ: ⟨log_γ(tᵢ)(Yᵢ), γ′(tᵢ)⟩. */
  descentInTimes: Float64Array;
  /** The Gauss–Newton normal matrix of each mode: sums over the samples of the products of cos ωt and sin(ωt)/ω. */
  cosCos: Float64Array;
  cosSin: Float64Array;
  sinSin: Float64Array;
  /** The largest principal angle between any sample and its fitted point. */
  widestAngle: number;
}

/** Fills `cos` and `sin` with cos(sⱼt) and sin(sⱼt). */
export function fillCosSin(s: Float64Array, t: number, cos: Float64Array, sin: Float64Array): void {
  for (let j = 0; j < s.length; j++) {
    const repeated = j > 0 && s[j] === s[j - 1];
    cos[j] = repeated ? cos[j - 1] : Math.cos(s[j] * t);
    sin[j] = repeated ? sin[j - 1] : Math.sin(s[j] * t);
  }
}

/** Stackᵀ·[YW U]. Every fit starts from a constant geodesic, whose U is zero, so half of that product is skipped. */
function projectOntoFrame({ frame, s }: Geodesic, { stack, p }: Samples): Matrix {
  if (s[0] > 0) return transposeTimes(stack, frame);
  return hstack([transposeTimes(stack, columns(frame, 0, p)), zeros(stack.cols, p, stack.complex)]);
}

/** One pass over the data, in about 8Nnp² operations: two products with the stack, and p×p work between. */
export function lossAndGradient(path: Geodesic, samples: Samples, t: Float64Array): LossAndGradient {
  const { frame, s } = path;
  const { stack, p, count } = samples;
  const projections = projectOntoFrame(path, samples);
  const { rows, data: projection } = projections;
  const weights = zeros(rows, 2 * p, stack.complex);
  const weight = weights.data;
  const omega = frequencies(path);
  const [cosCos, cosSin, sinSin] = [allocate(omega.length), allocate(omega.length), allocate(omega.length)];
  const [cos, sin, logOnU] = [allocate(p), allocate(p), allocate(p * p)];
  const [innerStart, innerVelocity] = [zeros(p, p), zeros(p, p)];
  const descentInTimes = allocate(count);
  const overlap = new Overlap(p, stack.complex);
  const { factor } = overlap;
  let squares = 0;

  for (let i = 0; i < count; i++) {
    const time = t[i];
    fillCosSin(s, time, cos, sin);
    squares += overlap.loadTurned(projections, i, cos, sin).measure();

    for (let j = 0; j < p; j++) {
      const c = cos[j];
      const q = sineOver(sin[j], s[j], time);
      cosCos[j] += c * c;
      cosSin[j] += c * q;
      sinSin[j] += q * q;
      for (let a = 0, at = i * p + j * rows; a < p; a++) {
        weight[at + a] = c * factor[a + j * p];
        weight[at + a + p * rows] = q * factor[a + j * p];
      }
      // The log's coordinates on the parallel transport of U, which is U·cos ts − YW·sin ts.
      for (let l = 0; l < p; l++) {
        let sum = 0;
        for (let a = 0, at = i * p + l * rows; a < p; a++) {
          sum += (cos[l] * projection[at + a + p * rows] - sin[l] * projection[at + a]) * factor[a + j * p];
        }
        logOnU[l + j * p] = sum;
      }
      descentInTimes[i] += s[j] * logOnU[j + j * p];
    }

    for (let j = 0; j < p; j++) {
      for (let l = 0; l < p; l++) {
        const k = l + j * p;
        const sign = l <= j ? 1 : -1;
        const part = (logOnU[k] + sign * logOnU[j + l * p]) / 2;
        const c = cos[l] * cos[j] + sign * sin[l] * sin[j];
        const q = sineOver(sin[l] * cos[j] - sign * cos[l] * sin[j], omega[p + k], time);
        innerStart.data[k] += c * part;
        innerVelocity.data[k] += q * part;
        cosCos[p + k] += c * c;
        cosSin[p + k] += c * q;
        sinSin[p + k] += q * q;
      }
    }
  }

  const outer = projectOut(frame, times(stack, weights));
  return {
    squares,
    descentInStart: { outer: columns(outer, 0, p), inner: innerStart },
    descentInVelocity: { outer: columns(outer, p, p), inner: innerVelocity },
    descentInTimes,
    cosCos,
    cosSin,
    sinSin,
    widestAngle: Math.acos(overlap.minCosine),
  };
}

/** d²(γ(tᵢ), Yᵢ) for every sample, to within `OVERLAP_NOISE` per column, at half the cost of `lossAndGradient`. */
export function squaredResiduals(path: Geodesic, samples: Samples, t: Float64Array): Float64Array {
  const { stack, p, count } = samples;
  const projections = projectOntoFrame(path, samples);
  const overlap = new Overlap(p, stack.complex);
  const [cos, sin, squares] = [allocate(p), allocate(p), allocate(count)];
  for (let i = 0; i < count; i++) {
    fillCosSin(path.s, t[i], cos, sin);
    squares[i] = overlap.loadTurned(projections, i, cos, sin).measure() / blockSize(stack);
  }
  return squares;
}
