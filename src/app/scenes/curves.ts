import { bisectLeft } from 'd3-array';
import type { BootstrapResult } from '../../analysis/studies/bootstrap';
import type { Trace } from '../../analysis/studies/convergence';
import type { LegendSpec } from '../../figures/colouring';
import { log, stepGeodesic, transportTo } from '../../geometry/geodesic';
import { plus, scaled } from '../../linalg/matrix';
import { curveAt, curveVelocity, rangeOf, traceCurve, type Curve } from '../../regression/curves/curve';
import { clamp } from '../../support/numbers';
import type { Picture, SampledCurve } from './picture';

/** The geodesic part of the way from one of a solver's steps to the next. */
export function iterateAt({ steps }: Trace, step: number) {
  const first = clamp(Math.floor(step), 0, steps.length - 1);
  const [from, to] = [steps[first].path, steps[Math.min(first + 1, steps.length - 1)].path];
  const share = clamp(step - first, 0, 1);
  return stepGeodesic(
    from,
    scaled(log(from.y, to.y), share),
    scaled(plus(transportTo(to.y, from.y, to.v), from.v, -1), share),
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

export function sampleCurve(
  curve: Curve,
  [low, high]: [number, number],
  colouring: LegendSpec,
  bands?: BootstrapResult,
): SampledCurve[] {
  return traceCurve(curve).map((stretch) =>
    stretch.map(({ r, point }) => {
      const time = (r - low) / (high - low);
      const radius = bands && radiusAt(bands, r, (place) => bands.radius[place]);
      return { point, time, colour: colouring.at(time), radius };
    }),
  );
}

/** A curve as a picture has it. */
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
