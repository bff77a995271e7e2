import { bisectLeft } from 'd3-array';
import type { BootstrapResult } from '../../analysis/studies/bootstrap';
import type { Trace } from '../../analysis/studies/convergence';
import type { LegendSpec } from '../../figures/colouring';
import { log, stepGeodesic, transportTo } from '../../geometry/geodesic';
import { plus, scaled } from '../../linalg/matrix';
import { curveAt, curveVelocity, rangeOf, traceCurve, type Curve } from '../../regression/curves/curve';
import { clamp } from '../../support/numbers';
import type { Picture, SampledCurve } from './picture';

/** A solver's iterate at a fractional step, interpolated between the two iterates on either side. */
export function iterateAt({ steps }: Trace, step: number) {
  const first = clamp(Math.floor(step), 0, steps.length - 1);
  const [from, to] = [steps[first].path, steps[Math.min(first + 1, steps.length - 1)].path];
  const fraction = clamp(step - first, 0, 1);
  return stepGeodesic(
    from,
    scaled(log(from.y, to.y), fraction),
    scaled(plus(transportTo(to.y, from.y, to.v), from.v, -1), fraction),
  );
}

/** A bootstrap band's radius at `r`, interpolated linearly between the covariate values where it was computed. */
export function radiusAt(
  { r: grid }: BootstrapResult,
  r: number,
  radiusOf: (index: number) => number,
): number {
  const next = clamp(bisectLeft(grid, r), 1, grid.length - 1);
  const fraction = clamp((r - grid[next - 1]) / (grid[next] - grid[next - 1]), 0, 1);
  return (1 - fraction) * radiusOf(next - 1) + fraction * radiusOf(next);
}

export function sampleCurve(
  curve: Curve,
  [low, high]: [number, number],
  colouring: LegendSpec,
  bands?: BootstrapResult,
): SampledCurve[] {
  return traceCurve(curve).map((piece) =>
    piece.map(({ r, point }) => {
      const time = (r - low) / (high - low);
      const radius = bands && radiusAt(bands, r, (index) => bands.radius[index]);
      return { point, time, colour: colouring.at(time), radius };
    }),
  );
}

/** The fields of a `Picture` that draw a fitted curve and its cursor. */
export function curvesOf(
  curve: Curve,
  colouring: LegendSpec,
  bands?: BootstrapResult,
): Pick<Picture, 'curves' | 'cursorAt'> {
  const [low, high] = rangeOf(curve);
  const cursorAt = (time: number) => {
    const r = low + time * (high - low);

    return {
      point: curveAt(curve, r),
      time,
      colour: colouring.at(time),
      velocity: scaled(curveVelocity(curve, r), high - low),
    };
  };
  return { curves: sampleCurve(curve, [low, high], colouring, bands), cursorAt };
}
