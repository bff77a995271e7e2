import { plus, scaleColumns, hstack, zeros, zerosLike, columns, type Matrix } from '../linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, polar, svd } from '../linalg/svd';

/** The geodesic t ↦ exp_Y(tV). With V = U·diag(s)·Wᵀ it is (YW·cos ts + U·sin ts)·Wᵀ. */
export interface Geodesic {
  readonly y: Matrix;
  readonly v: Matrix;
  /** [YW U], n×2p. Column j of U is zero where sⱼ is zero. */
  readonly frame: Matrix;
  /** The singular values of V, descending: the rates at which the principal angles from Y grow. */
  readonly s: Float64Array;
  readonly w: Matrix;
}

export function geodesic(y: Matrix, velocity: Matrix): Geodesic {
  const v = projectOut(y, velocity);
  const { u, s, w } = compactSvd(v, 1e-14);
  // The column of U for a tiny singular value is mostly rounding error, so it is projected onto the tangent space
  // again.
  const hasTinyRate = s.some((rate) => rate > 0 && rate < 1e-6);
  return { y, v, frame: hstack([times(y, w), hasTinyRate ? projectOut(y, u) : u]), s, w };
}

export const constantGeodesic = (y: Matrix): Geodesic => geodesic(y, zerosLike(y));

/** (YW·diag(f(s)) + U·diag(g(s)))·Wᵀ */
function combine({ frame, s, w }: Geodesic, f: (s: number) => number, g: (s: number) => number): Matrix {
  const p = s.length;
  const weights = zeros(2 * p, p, frame.complex);
  for (let j = 0; j < p; j++) {
    const weightOfY = f(s[j]);
    const weightOfU = g(s[j]);
    for (let k = 0; k < p; k++) {
      weights.data[j + 2 * p * k] = weightOfY * w.data[k + j * p];
      weights.data[p + j + 2 * p * k] = weightOfU * w.data[k + j * p];
    }
  }
  return times(frame, weights);
}

/** The point at time t. Its basis is the parallel transport of the basis Y. */
export const pointAt = (path: Geodesic, t: number): Matrix =>
  combine(
    path,
    (s) => Math.cos(s * t),
    (s) => Math.sin(s * t),
  );

export const velocityAt = (path: Geodesic, t: number): Matrix =>
  combine(
    path,
    (s) => -s * Math.sin(s * t),
    (s) => s * Math.cos(s * t),
  );

/** Parallel transport of a tangent D from time 0 to time t: D + (−YW·sin ts + U·(cos ts − 1))·UᵀD. */
export function transportAlong({ frame, s }: Geodesic, t: number, tangent: Matrix): Matrix {
  const p = s.length;
  const inPlane = transposeTimes(columns(frame, p, p), tangent).data;
  const weights = zeros(2 * p, tangent.cols, frame.complex);
  for (let j = 0; j < p; j++) {
    const sin = Math.sin(s[j] * t);
    const cos = Math.cos(s[j] * t);
    for (let k = 0; k < tangent.cols; k++) {
      weights.data[j + 2 * p * k] = -sin * inPlane[j + k * p];
      weights.data[p + j + 2 * p * k] = (cos - 1) * inPlane[j + k * p];
    }
  }
  return plus(tangent, times(frame, weights));
}

/** The geodesic t ↦ γ(from + t·(to − from)), which runs from γ(from) at 0 to γ(to) at 1. */
export function reparametrize(path: Geodesic, from: number, to: number): Geodesic {
  const velocity = scaleColumns(velocityAt(path, from), () => to - from);
  return geodesic(pointAt(path, from), velocity);
}

/** Moves the start to exp_Y(dy), and parallel transports the velocity V + dv there. */
export function stepGeodesic({ y, v }: Geodesic, dy: Matrix, dv: Matrix): Geodesic {
  const shift = geodesic(y, dy);
  return geodesic(polar(pointAt(shift, 1)), transportAlong(shift, 1, plus(v, dv)));
}

/** The exponential map, exp_Y(V). */
export const exp = (y: Matrix, v: Matrix): Matrix => pointAt(geodesic(y, v), 1);

/** Parallel transport of the tangent D from Y to exp_Y(V). */
export const transport = (y: Matrix, v: Matrix, d: Matrix): Matrix => transportAlong(geodesic(y, v), 1, d);

/**
 * The logarithm map, log_X(Y): the velocity at X of the shortest geodesic that reaches Y at time 1. With XᵀY =
 * U·C·Wᵀ, the columns of N = (I − XXᵀ)YW have norms sin θ, and log = N·diag(θ / sin θ)·Uᵀ. No matrix is inverted,
 * so an angle of π/2 needs no special case.
 */
export function log(x: Matrix, y: Matrix): Matrix {
  const { u, s: cos, w } = svd(transposeTimes(x, y));
  return timesTranspose(
    scaleColumns(times(projectOut(x, y), w), (j) => angleOverSine(cos[j])),
    u,
  );
}

/** θ / sin θ from cos θ. Its derivative is zero at θ = 0, so it stays accurate where arccos does not. */
export const angleOverSine = (cos: number): number =>
  cos > 1 - 1e-8 ? 1 + (1 - cos) / 3 : Math.acos(cos) / Math.sqrt((1 - cos) * (1 + cos));

/** The basis of Y's span that is nearest `reference` (orthogonal Procrustes). */
export const alignedTo = (y: Matrix, reference: Matrix): Matrix =>
  times(y, polar(transposeTimes(y, reference)));

/** Parallel transport of a tangent from X to Y along the shortest geodesic, expressed in the basis Y. */
export function transportTo(x: Matrix, y: Matrix, tangent: Matrix): Matrix {
  const path = geodesic(x, log(x, y));
  return times(transportAlong(path, 1, tangent), transposeTimes(pointAt(path, 1), y));
}
