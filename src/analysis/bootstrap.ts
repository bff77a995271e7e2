import { repeatsWarning } from '../datasets/subjects';
import { distance } from '../geometry/angles';
import { bandRadii, resampledRows, speedInterval } from '../inference/bootstrap';
import { plus, type Matrix } from '../linalg/matrix';
import { curveAt, rangeOf, speedOf } from '../regression/curve';
import { attempt, InputError } from '../support/errors';
import { spaced } from '../support/numbers';
import { seeded } from '../support/random';
import { poseOf } from './fit';
import { usableReplicates } from './replicates';
import { designFor } from './request';
import type { StudyOf } from './study';
import { fitterFor, trendOf } from './trend';

export interface BootstrapResult {
  /** The 95% interval for the speed. */
  speed: [number, number];
  /** At each of these covariate values, 95% of the resampled curves pass within `radius` radians of the fit. */
  r: number[];
  radius: Float64Array;
  /** For shapes, the same for each landmark in its own units: those of the first value, then the second… */
  landmarkRadius: Float64Array | undefined;
  resamples: number;
  warnings: string[];
}

type Part = { speed: number; distances: Float32Array; shifts: Float32Array; converged: boolean } | undefined;

const PLACES = 17;

function rowLengths({ rows, data }: Matrix): number[] {
  const squares = Array.from({ length: rows }, () => 0);
  data.forEach((value, k) => (squares[k % rows] += value * value));
  return squares.map(Math.sqrt);
}

/** How far the fit moves when the subjects are drawn again. */
export const bootstrap: StudyOf<Part, BootstrapResult> = (request) => {
  const { settings } = request;
  const trend = trendOf(request);
  const design = designFor(trend, settings, trend.r);
  const { curve } = fitterFor(trend, settings)();
  if (design.subjects.length < 3) {
    throw new InputError(
      'The bootstrap needs at least three subjects: with fewer, resampling has nothing to vary.',
    );
  }
  const pose = poseOf(trend, curve);
  const r = spaced(...rangeOf(curve), PLACES);
  const points = r.map((value) => curveAt(curve, value));
  const shapes = pose ? points.map((point) => trend.space.recover(point, pose)) : [];

  return {
    count: settings.bootstrap,
    part(index) {
      const rows = resampledRows(design, seeded(settings.seed, 2, index));
      const refit = attempt(() => fitterFor(trend, settings, rows)());
      if (!refit) return undefined;
      const moved = r.map((value) => curveAt(refit.curve, value));
      return {
        speed: speedOf(refit.curve),
        distances: Float32Array.from(moved, (point, k) => distance(points[k], point)),
        shifts: Float32Array.from(
          shapes.flatMap((shape, k) => rowLengths(plus(trend.space.recover(moved[k], pose), shape, -1))),
        ),
        converged: refit.converged,
      };
    },
    combine(parts) {
      const { usable, warnings } = usableReplicates(parts, 'resamples');
      if (usable.length < 100)
        warnings.push('A 95% interval from fewer than 100 resamples is too narrow to trust.');
      return {
        speed: speedInterval(
          speedOf(curve),
          usable.map(({ speed }) => speed),
        ),
        r,
        radius: bandRadii(usable.map(({ distances }) => distances)),
        landmarkRadius: pose && bandRadii(usable.map(({ shifts }) => shifts)),
        resamples: usable.length,
        warnings: [...repeatsWarning(trend.dataset, settings.subject), ...warnings],
      };
    },
  };
};
