import { principalAngles } from '../geometry/angles';
import { pointAt, type Geodesic } from '../geometry/geodesic';
import { mapSamples, type Samples } from '../geometry/samples';
import { norm, type Matrix } from '../linalg/matrix';
import { total, type Numbers } from '../support/numbers';
import { warped, unwarped, type Warp } from './warp';

/** A geodesic that runs from time 0 to 1 as the covariate runs from `from` to `to`. */
export interface Piece {
  from: number;
  to: number;
  path: Geodesic;
  /** Bends the clock, where it does not run evenly. */
  warp?: Warp;
}

/** What every model fits: pieces in order, each starting where the last one's range ends. */
export interface Curve {
  pieces: Piece[];
}

export const rangeOf = ({ pieces }: Curve): [number, number] => [
  pieces[0].from,
  pieces[pieces.length - 1].to,
];

/** The piece that holds r. A break belongs to the piece on its right, and the outer pieces run on. */
export const pieceAt = ({ pieces }: Curve, r: number): Piece =>
  pieces.find((piece) => r < piece.to) ?? pieces[pieces.length - 1];

export function timeOf({ from, to, warp }: Piece, r: number): number {
  const t = (r - from) / (to - from);
  return warp ? warped(warp, t) : t;
}

export const covariateOf = ({ from, to, warp }: Piece, t: number): number =>
  from + (to - from) * (warp ? unwarped(warp, t) : t);

export function curveAt(curve: Curve, r: number): Matrix {
  const piece = pieceAt(curve, r);
  return pointAt(piece.path, timeOf(piece, r));
}

/** At a share of the range: 0 and 1 are its ends. */
export function curveAtShare(curve: Curve, share: number): Matrix {
  const [low, high] = rangeOf(curve);
  return curveAt(curve, low + share * (high - low));
}

/** Radians for each unit of the covariate, averaged over the range. Jumps between pieces do not count. */
export function speedOf(curve: Curve): number {
  const [low, high] = rangeOf(curve);
  return total(curve.pieces.map(({ path }) => norm(path.v))) / (high - low);
}

/** The principal angles between each sample and its point on the curve, at full precision. */
export const residualAngles = (curve: Curve, samples: Samples, r: Numbers): Float64Array[] =>
  mapSamples(samples, (sample, i) => principalAngles(curveAt(curve, r[i]), sample));
