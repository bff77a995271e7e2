import { pointAt, velocityAt, type Geodesic } from '../../geometry/geodesic';
import { inner, norm, scaled, type Matrix } from '../../linalg/matrix';
import { clamp, linspace, total } from '../../support/numbers';
import { unwarped, warped, type Warp } from './warp';

/** A geodesic that runs from time 0 to 1 as the covariate runs from `from` to `to`. */
export interface Piece {
  from: number;
  to: number;
  path: Geodesic;
  /** Makes time a nonlinear function of the covariate. */
  warp?: Warp;
}

/**
 * A fitted model's slice along one covariate: pieces in order, each starting where the last one's range ends. Code
 * outside `regression` uses it only through the functions here.
 */
export interface Curve {
  pieces: Piece[];
}

export const geodesicCurve = (path: Geodesic, from: number, to: number): Curve => ({
  pieces: [{ from, to, path }],
});

/** Whether a value from outside the program is a curve, and still holds its numbers. */
export const isCurve = (value: Partial<Curve> | undefined): boolean =>
  Array.isArray(value?.pieces) &&
  value.pieces.length > 0 &&
  value.pieces.every(({ path }) => path?.frame?.data?.length > 0);

export const rangeOf = ({ pieces }: Curve): [number, number] => [
  pieces[0].from,
  pieces[pieces.length - 1].to,
];

/** The piece that holds r. A break belongs to the piece on its right, and the outer pieces run on. */
const pieceAt = ({ pieces }: Curve, r: number): Piece =>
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
export function curveAtFraction(curve: Curve, share: number): Matrix {
  const [low, high] = rangeOf(curve);
  return curveAt(curve, low + share * (high - low));
}

/** Radians for each unit of the covariate, averaged over the range. Jumps between pieces do not count. */
export function speedOf(curve: Curve): number {
  const [low, high] = rangeOf(curve);
  return total(curve.pieces.map(({ path }) => norm(path.v))) / (high - low);
}

/** The derivative of the curve in the covariate, at r. */
export function curveVelocity(curve: Curve, r: number): Matrix {
  const piece = pieceAt(curve, r);
  const step = 1e-4 * (piece.to - piece.from);
  const rate = piece.warp
    ? (timeOf(piece, r + step) - timeOf(piece, r - step)) / (2 * step)
    : 1 / (piece.to - piece.from);
  return scaled(velocityAt(piece.path, timeOf(piece, r)), rate);
}

/** Σ‖V‖² over the pieces, each with its own range as the unit of time. */
export const squaredSlopeOf = ({ pieces }: Curve): number =>
  total(pieces.map(({ path }) => inner(path.v, path.v)));

/** Whether the curve turns by more than π in step, and so passes the same subspace twice. */
export const retracesItself = ({ pieces }: Curve): boolean =>
  pieces.some(({ path: { s } }) => s[0] > Math.PI && s.every((rate) => rate === 0 || rate > 0.999 * s[0]));

/** The time warp, with the value of the covariate at its centre. */
export function warpOf({ pieces: [{ from, to, warp }] }: Curve) {
  return warp && { ...warp, midpoint: from + warp.centre * (to - from) };
}

/** The share of its piece's path that the curve has travelled at r. */
export const travelledAt = (curve: Curve, r: number): number => timeOf(pieceAt(curve, r), r);

/** Points close enough together to draw, as a list for each smooth stretch of the curve. */
export const traceCurve = ({ pieces }: Curve): { r: number; point: Matrix }[][] =>
  pieces.map((piece) => {
    const { from, to, path, warp } = piece;
    const count = clamp(Math.ceil(path.s[0] / 0.025), 24, path.y.data.length > 1000 ? 40 : 400);
    // Even steps in the covariate, and even steps along the path: a warp makes them differ.
    const alongPath = warp
      ? linspace(0, 1, count)
          .slice(1, -1)
          .map((t) => covariateOf(piece, t))
      : [];
    return [...linspace(from, to, count), ...alongPath]
      .toSorted((a, b) => a - b)
      .map((r) => ({ r, point: pointAt(path, timeOf(piece, r)) }));
  });

/** The pieces as docs/exports.md describes them. */
export const exportedPieces = ({ pieces }: Curve) =>
  pieces.map(({ from, to, warp, path }) => ({ from, to, warp, start: path.y, velocity: path.v }));
