import { plus, scaleColumns, sideBySide, zeros, zerosLike, columns, type Matrix } from '../linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, polar, svd } from '../linalg/svd';

/** The geodesic t ↦ exp_Y(tV). With V = U·diag(s)·Wᵀ it is (YW·cos ts + U·sin ts)·Wᵀ. */
export interface Geodesic {
  readonly y: Matrix;
  readonly v: Matrix;
  /** [YW U], n×2p. A column of U is zero where its rate is. */
  readonly frame: Matrix;
  /** The rates at which the principal angles open, fastest first. */
  readonly s: Float64Array;
  readonly w: Matrix;
}

export function geodesic(y: Matrix, velocity: Matrix): Geodesic {
  const v = projectOut(y, velocity);
  const { u, s, w } = compactSvd(v, 1e-14);
  // A direction with a tiny rate is mostly rounding error, and has to be made tangent again.
  const slight = s.some((rate) => rate > 0 && rate < 1e-6);
  return { y, v, frame: sideBySide([times(y, w), slight ? projectOut(y, u) : u]), s, w };
}

export const constantGeodesic = (y: Matrix): Geodesic => geodesic(y, zerosLike(y));

/** (YW·diag(f(s)) + U·diag(g(s)))·Wᵀ */
function combine({ frame, s, w }: Geodesic, f: (s: number) => number, g: (s: number) => number): Matrix {
  const p = s.length;
  const weights = zeros(2 * p, p, frame.complex);
  for (let j = 0; j < p; j++) {
    const ofY = f(s[j]);
    const ofU = g(s[j]);
    for (let k = 0; k < p; k++) {
      weights.data[j + 2 * p * k] = ofY * w.data[k + j * p];
      weights.data[p + j + 2 * p * k] = ofU * w.data[k + j * p];
    }
  }
  return times(frame, weights);
}

/** The point at time t, in the basis that Y is carried to. */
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

/** Carries a tangent D from time 0 to time t: D + (−YW·sin ts + U·(cos ts − 1))·UᵀD. */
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

/** The same path on another clock: it starts at time `from`, and reaches time `to` at 1. */
export function reparametrize(path: Geodesic, from: number, to: number): Geodesic {
  const velocity = scaleColumns(velocityAt(path, from), () => to - from);
  return geodesic(pointAt(path, from), velocity);
}

/** Moves the start along `dy`, and carries the velocity there once `dv` is added to it. */
export function stepGeodesic({ y, v }: Geodesic, dy: Matrix, dv: Matrix): Geodesic {
  const shift = geodesic(y, dy);
  return geodesic(polar(pointAt(shift, 1)), transportAlong(shift, 1, plus(v, dv)));
}

export const exp = (y: Matrix, v: Matrix): Matrix => pointAt(geodesic(y, v), 1);

/** Carries the tangent D from Y to exp_Y(V). */
export const transport = (y: Matrix, v: Matrix, d: Matrix): Matrix => transportAlong(geodesic(y, v), 1, d);

/**
 * The velocity at X that reaches Y in unit time by a shortest path. With XᵀY = U·C·Wᵀ, the columns of
 * N = (I − XXᵀ)YW have lengths sin θ, and log = N·diag(θ / sin θ)·Uᵀ. Nothing is inverted, so π/2 is ordinary.
 */
export function log(x: Matrix, y: Matrix): Matrix {
  const { u, s: cos, w } = svd(transposeTimes(x, y));
  return timesTranspose(
    scaleColumns(times(projectOut(x, y), w), (j) => angleOverSine(cos[j])),
    u,
  );
}

/** θ / sin θ from cos θ. It is flat at 0, so it stays accurate where θ itself would not. */
export const angleOverSine = (cos: number): number =>
  cos > 1 - 1e-8 ? 1 + (1 - cos) / 3 : Math.acos(cos) / Math.sqrt((1 - cos) * (1 + cos));

/** The basis of Y's span that is nearest `reference`. */
export const alignedTo = (y: Matrix, reference: Matrix): Matrix =>
  times(y, polar(transposeTimes(y, reference)));

/** Carries a tangent at X to Y by a shortest path, and expresses it for the basis Y. */
export function transportTo(x: Matrix, y: Matrix, tangent: Matrix): Matrix {
  const path = geodesic(x, log(x, y));
  return times(transportAlong(path, 1, tangent), transposeTimes(pointAt(path, 1), y));
}
