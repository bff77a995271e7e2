import { transportTo } from '../../geometry/geodesic';
import { samplesOf } from '../../geometry/samples';
import type { SamplingDesign } from '../../inference/design';
import { contrastWithin, type Flips } from '../../inference/flips';
import { flippedLengths, speedWithout, type SpeedReplicate } from '../../inference/speed';
import { inner, norm, plus, scaled, wrap } from '../../linalg/matrix';
import { transposeTimes } from '../../linalg/products';
import { curveAt, curveVelocity, rangeOf, speedOf, type Curve } from '../../regression/curves/curve';
import { tangentAt } from '../../regression/curves/linear';
import { designMatrix, designOf, designRow, type Covariates } from '../../regression/design/design';
import type { Observations } from '../../regression/models/model';
import { average, bounds, linspace, total } from '../../support/numbers';
import { realCoordinates, residualsOf } from './testing';

// Two sources of replicates of the true speed.

/** For a least-squares slice that is straight, whose velocity is then one contrast of the slopes. */
export function speedsByFlips(
  observed: Observations,
  held: Covariates,
  { subjects }: SamplingDesign,
  flips: Flips,
  speed: number,
): SpeedReplicate[] {
  const { terms, covariates } = observed;
  const design = designOf(terms, covariates);
  const { q, transform, solution, residuals } = residualsOf(observed, designMatrix(design, covariates));
  const [first, last] = bounds(covariates[0].values).map((r) =>
    designRow(design, { ...held, [covariates[0].name]: r }),
  );
  const change = transposeTimes(
    transform,
    wrap(
      first.length,
      1,
      Float64Array.from(last, (value, j) => value - first[j]),
    ),
  );
  if (norm(change) === 0) return [{ speed: 0, upper: 0 }];
  const unit = scaled(change, 1 / norm(change));
  const effect = realCoordinates(samplesOf([tangentAt(solution, unit.data)]));
  const lengths = flippedLengths(
    contrastWithin(q, unit, subjects),
    effect,
    realCoordinates(residuals),
    flips,
  );
  const scale = speed / (norm(effect) || 1);
  return lengths.map((length) => ({ speed: scale * length.speed, upper: scale * length.upper }));
}

const PLACES = 12;

/** For any curve: a function from a resample's curve to a speed, by the error of its velocity at each of some places. */
export function speedByResample(curve: Curve): (resampled: Curve) => number {
  const [low, high] = rangeOf(curve);
  const half = (high - low) / (2 * PLACES);
  const places = linspace(low + half, high - half, PLACES).map((r) => ({
    r,
    point: curveAt(curve, r),
    velocity: curveVelocity(curve, r),
  }));
  const scale = (speedOf(curve) * PLACES) / (total(places.map(({ velocity }) => norm(velocity))) || 1);
  return (resampled) =>
    scale *
    average(
      places.map(({ r, point, velocity }) => {
        const error = plus(
          transportTo(curveAt(resampled, r), point, curveVelocity(resampled, r)),
          velocity,
          -1,
        );
        const along = inner(error, velocity) / (norm(velocity) || 1);
        return speedWithout(norm(velocity), along, inner(error, error) - along ** 2);
      }),
    );
}
