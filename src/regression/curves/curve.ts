import { log, pointAt, velocityAt, type Geodesic } from '../../geometry/geodesic';
import { inner, norm, plus, scaled, type Matrix } from '../../linalg/matrix';
import { clamp, linspace, total } from '../../support/numbers';
import { linearPoint } from './linear';
import { sliceAt, sliceLength, sliceSteps, type Slice } from './slice';
import { unwarped, warped, type Warp } from './warp';

/** A geodesic that runs from time 0 to 1 as the covariate runs from `from` to `to`. */
export interface Piece {
  from: number;
  to: number;
  path: Geodesic;
  /** Makes time a nonlinear function of the covariate. */
  warp?: Warp;
}

/** Pieces in order, each starting where the last one's range ends. */
export interface PiecewiseCurve {
  pieces: Piece[];
}

/** A fitted model along one covariate. Code outside `regression` uses it only through the functions here. */
export type Curve = PiecewiseCurve | Slice;

export const isSlice = (curve: Curve): curve is Slice => 'running' in curve;

export const geodesicCurve = (path: Geodesic, from: number, to: number): PiecewiseCurve => ({
  pieces: [{ from, to, path }],
});

/** Whether a value from outside the program is a curve, and still holds its numbers. */
export const isCurve = (value: Partial<PiecewiseCurve & Slice> | undefined): boolean =>
  Array.isArray(value?.pieces)
    ? value.pieces.length > 0 && value.pieces.every(({ path }) => path?.frame?.data?.length > 0)
    : value?.running !== undefined && value.model?.base?.data instanceof Float64Array;

export const rangeOf = (curve: Curve): [number, number] =>
  isSlice(curve)
    ? [curve.running.from, curve.running.to]
    : [curve.pieces[0].from, curve.pieces[curve.pieces.length - 1].to];

/** The names of the values 0, 1, 2… if the curve runs along a category. */
export const levelsAlong = (curve: Curve): string[] | undefined =>
  isSlice(curve) ? curve.running.levels : undefined;

/** The piece that holds r. A break belongs to the piece on its right, and the outer pieces run on. */
const pieceAt = ({ pieces }: PiecewiseCurve, r: number): Piece =>
  pieces.find((piece) => r < piece.to) ?? pieces[pieces.length - 1];

export function timeOf({ from, to, warp }: Piece, r: number): number {
  const t = (r - from) / (to - from);
  return warp ? warped(warp, t) : t;
}

export const covariateOf = ({ from, to, warp }: Piece, t: number): number =>
  from + (to - from) * (warp ? unwarped(warp, t) : t);

export function curveAt(curve: Curve, r: number): Matrix {
  if (isSlice(curve)) return sliceAt(curve, r);
  const piece = pieceAt(curve, r);
  return pointAt(piece.path, timeOf(piece, r));
}

/** The covariate's value at a share of the range: 0 and 1 are its ends. */
export function valueAtFraction(curve: Curve, share: number): number {
  const [low, high] = rangeOf(curve);
  return low + share * (high - low);
}

export const curveAtFraction = (curve: Curve, share: number): Matrix =>
  curveAt(curve, valueAtFraction(curve, share));

/** The middle of the range. Levels have no order, so a category's is their average, weighted by their sizes. */
export const middleOf = (curve: Curve): Matrix =>
  isSlice(curve) && curve.running.levels ? linearPoint(curve.model, curve.held) : curveAtFraction(curve, 0.5);

/** So many evenly spaced values of the covariate, or each level of a category once. */
export const placesAlong = (curve: Curve, count: number): number[] =>
  linspace(...rangeOf(curve), levelsAlong(curve)?.length ?? count);

/** Whether the model lets the speed change along the curve, so that `speedOf` is an average. */
export const speedVaries = (curve: Curve): boolean =>
  isSlice(curve)
    ? curve.running.log ||
      curve.model.design
        .flat()
        .some(
          (coding) =>
            coding.column === curve.running.name && 'knots' in coding && (coding.knots?.length ?? 0) > 2,
        )
    : curve.pieces.length > 1 || curve.pieces[0].warp !== undefined;

/**
 * Radians for each unit of the covariate, averaged over the range. Jumps between pieces do not count. A category has
 * no unit, and gives NaN.
 */
export function speedOf(curve: Curve): number {
  if (levelsAlong(curve)) return NaN;
  const [low, high] = rangeOf(curve);
  const length = isSlice(curve) ? sliceLength(curve) : total(curve.pieces.map(({ path }) => norm(path.v)));
  return length / (high - low);
}

/** The derivative of the curve in the covariate, at r. Two levels have their difference, and more have none. */
export function curveVelocity(curve: Curve, r: number): Matrix {
  if (isSlice(curve)) {
    const { levels } = curve.running;
    if (levels) {
      const [first, second] = [0, 1].map((level) => log(sliceAt(curve, r), sliceAt(curve, level)));
      return scaled(plus(second, first, -1), levels.length === 2 ? 1 : 0);
    }
    const step = 1e-5 * (curve.running.to - curve.running.from);
    const [before, after] = [r - step, r + step].map((value) =>
      log(sliceAt(curve, r), sliceAt(curve, value)),
    );
    return scaled(plus(after, before, -1), 1 / (2 * step));
  }
  const piece = pieceAt(curve, r);
  const step = 1e-4 * (piece.to - piece.from);
  const rate = piece.warp
    ? (timeOf(piece, r + step) - timeOf(piece, r - step)) / (2 * step)
    : 1 / (piece.to - piece.from);
  return scaled(velocityAt(piece.path, timeOf(piece, r)), rate);
}

const piecesOf = (curve: Curve): Piece[] => (isSlice(curve) ? [] : curve.pieces);

/** Σ‖V‖² over the pieces, each with its own range as the unit of time. */
export const squaredSlopeOf = (curve: Curve): number =>
  total(piecesOf(curve).map(({ path }) => inner(path.v, path.v)));

/** Whether the curve turns by more than π in step, and so passes the same subspace twice. */
export const retracesItself = (curve: Curve): boolean =>
  piecesOf(curve).some(
    ({ path: { s } }) => s[0] > Math.PI && s.every((rate) => rate === 0 || rate > 0.999 * s[0]),
  );

/** The time warp, with the covariate at its centre, and where within the data it is fastest. */
export function warpOf(curve: Curve) {
  const { from = 0, to = 1, warp } = piecesOf(curve).at(0) ?? {};
  if (!warp) return undefined;
  const midpoint = from + warp.centre * (to - from);
  return { ...warp, midpoint, fastestAt: clamp(midpoint, from, to) };
}

/** The share of its piece's path that a warped curve has travelled at r. */
export const travelledAt = (curve: Curve, r: number): number =>
  timeOf(pieceAt({ pieces: piecesOf(curve) }, r), r);

/** Points close enough together to draw, as a list for each smooth stretch of the curve. A level's has no length. */
export function traceCurve(curve: Curve): { r: number; point: Matrix }[][] {
  if (isSlice(curve)) {
    const steps = sliceSteps(curve).map((r) => ({ r, point: sliceAt(curve, r) }));
    return curve.running.levels ? steps.map((step) => [step, step]) : [steps];
  }
  return curve.pieces.map((piece) => {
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
}

/** The curve as docs/exports.md describes it. A slice is short geodesics or levels, beside its model. */
export function exportedCurve(curve: Curve) {
  if (!isSlice(curve)) {
    const { pieces } = curve;
    return {
      pieces: pieces.map(({ from, to, warp, path }) => ({ from, to, warp, start: path.y, velocity: path.v })),
    };
  }
  const levels = curve.running.levels?.map((name, k) => ({ name, point: sliceAt(curve, k) }));
  if (levels) return { levels, linear: curve.model, held: curve.held };
  const [steps] = traceCurve(curve);
  const pieces = steps.slice(1).map(({ r, point }, k) => ({
    from: steps[k].r,
    to: r,
    start: steps[k].point,
    velocity: log(steps[k].point, point),
  }));
  return { pieces, linear: curve.model, held: curve.held };
}
