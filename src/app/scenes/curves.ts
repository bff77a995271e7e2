import { bisectLeft } from 'd3-array';
import type { BootstrapResult } from '../../analysis/bootstrap';
import type { Trace } from '../../analysis/convergence';
import type { Key } from '../../figures/colouring';
import { carry, log, nudged, pointAt, velocityAt } from '../../geometry/geodesic';
import { plus, scaled } from '../../linalg/matrix';
import { covariateOf, curveAt, pieceAt, rangeOf, timeOf, type Curve } from '../../regression/curve';
import { clamp, spaced } from '../../support/numbers';
import type { Picture, Strand } from './picture';

/** The geodesic part of the way from one of a solver's steps to the next. */
export function iterateAt({ steps }: Trace, step: number) {
  const first = clamp(Math.floor(step), 0, steps.length - 1);
  const [from, to] = [steps[first].path, steps[Math.min(first + 1, steps.length - 1)].path];
  const share = clamp(step - first, 0, 1);
  return nudged(
    from,
    scaled(log(from.y, to.y), share),
    scaled(plus(carry(to.y, from.y, to.v), from.v, -1), share),
  );
}

/** A band's radius at any value, from the radii at the places where it was measured. */
export function radiusAt(
  { r: places }: BootstrapResult,
  r: number,
  radiusOf: (place: number) => number,
): number {
  const next = clamp(bisectLeft(places, r), 1, places.length - 1);
  const share = clamp((r - places[next - 1]) / (places[next] - places[next - 1]), 0, 1);
  return (1 - share) * radiusOf(next - 1) + share * radiusOf(next);
}

export function strandsOf(
  curve: Curve,
  [low, high]: [number, number],
  colouring: Key,
  bands?: BootstrapResult,
): Strand[] {
  return curve.pieces.map((piece) => {
    // Even steps along the path, and even steps in the covariate: a warp makes them differ.
    const steps = spaced(
      0,
      1,
      clamp(Math.ceil(piece.path.s[0] / 0.025), 24, piece.path.y.data.length > 1000 ? 40 : 400),
    );
    const values = steps.map((t) => piece.from + t * (piece.to - piece.from));
    const warped = piece.warp ? steps.slice(1, -1).map((t) => covariateOf(piece, t)) : [];
    return [...values, ...warped]
      .toSorted((a, b) => a - b)
      .map((r) => {
        const time = (r - low) / (high - low);
        const radius = bands && radiusAt(bands, r, (place) => bands.radius[place]);
        return { point: pointAt(piece.path, timeOf(piece, r)), time, colour: colouring.at(time), radius };
      });
  });
}

/** A curve as a picture has it. */
export function curvesOf(
  curve: Curve,
  colouring: Key,
  bands?: BootstrapResult,
): Pick<Picture, 'strands' | 'cursorAt'> {
  const [low, high] = rangeOf(curve);
  const cursorAt = (time: number) => {
    const r = low + time * (high - low);
    const piece = pieceAt(curve, r);
    const rate = (timeOf(piece, r + 1e-4 * (high - low)) - timeOf(piece, r)) * 1e4;
    return {
      point: curveAt(curve, r),
      time,
      colour: colouring.at(time),
      velocity: scaled(velocityAt(piece.path, timeOf(piece, r)), rate),
    };
  };
  return { strands: strandsOf(curve, [low, high], colouring, bands), cursorAt };
}
