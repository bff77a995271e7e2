import { distance } from '../../geometry/angles';
import { bandRadii, resampledRows } from '../../inference/bootstrap';
import { speedEstimate } from '../../inference/speed';
import { plus, type Matrix } from '../../linalg/matrix';
import { option, type Values } from '../../options/option';
import { wholeNumber } from '../../options/types';
import { curveAt, rangeOf, speedOf } from '../../regression/curves/curve';
import { sliceAlong } from '../../regression/curves/fitted';
import { rangesOf } from '../../regression/design/design';
import { repeatsWarning } from '../../screening/subjects';
import { attempt, InputError, SubjectError } from '../../support/errors';
import { linspace } from '../../support/numbers';
import { seeded } from '../../support/random';
import { poseOf } from '../fitting/fit';
import { adjustedForGroups, fitterFor, REGRESSION_OPTIONS, regressionData } from '../fitting/regression';
import { heldAmong, HOLD_OPTIONS, usedColumns } from '../fitting/terms';
import { isWidelySpread, subjectsOf } from '../fitting/tested';
import type { RequestFor } from '../samples/request';
import { samplingDesignOf } from '../samples/sampling';
import { usableReplicates } from './replicates';
import { speedByResample, speedsByFlips } from './speed';
import { defineStudy, type Plan } from './study';

export interface BootstrapResult {
  /** The 95% interval for the speed. */
  speed: [number, number];
  /** The speed without what noise adds to it. */
  correctedSpeed: number;
  /** Where the errors of the velocity came from. */
  speedFrom: 'sign flips' | 'resamples';
  /** At each of these covariate values, 95% of the resampled curves pass within `radius` radians of the fit. */
  r: number[];
  radius: Float64Array;
  /** For shapes, the same for each landmark in its own units: those of the first value, then the second… */
  landmarkRadius: Float64Array | undefined;
  resamples: number;
  warnings: string[];
}

type Part = { speed: number; distances: Float32Array; shifts: Float32Array; converged: boolean } | undefined;

const BAND_POINTS = 17;

function rowLengths({ rows, data }: Matrix): number[] {
  const squares = Array.from({ length: rows }, () => 0);
  data.forEach((value, k) => (squares[k % rows] += value * value));
  return squares.map(Math.sqrt);
}

const OPTIONS = {
  ...REGRESSION_OPTIONS,
  ...HOLD_OPTIONS,
  bootstrap: option(wholeNumber(0, 100_000), {
    default: 0,
    help: 'find 95% intervals from this many resamples',
  }),
};

function planBootstrap(request: RequestFor<Values<typeof OPTIONS>>): Plan<Part, BootstrapResult> {
  const { settings } = request;
  const data = adjustedForGroups(regressionData(request), settings);
  const design = samplingDesignOf(data, settings, data.r);
  const fitted = fitterFor(data, settings)();
  const held = heldAmong(rangesOf(data.terms, data.covariates).slice(1), settings.hold);
  const curve = sliceAlong(fitted.model, data.by, held);
  if (data.covariates[0].levels)
    throw new InputError(`A speed and a band need numbers, and ${data.by} is a category.`);
  if (design.subjects.length < 3) {
    throw new SubjectError(
      'The bootstrap needs at least three subjects: with fewer, resampling has nothing to vary.',
    );
  }
  const pose = poseOf(data, fitted);
  const r = linspace(...rangeOf(curve), BAND_POINTS);
  const points = r.map((value) => curveAt(curve, value));
  const shapes = pose ? points.map((point) => data.space.recover(point, pose)) : [];
  const running = data.terms.flat().filter(({ column }) => column === data.by);
  const isStraight = running.every(({ log, df = 1 }) => df === 1 && log === running[0].log);
  const canFlip =
    settings.model === 'geodesic' &&
    settings.alpha === 0 &&
    isStraight &&
    !data.dataset.clips &&
    !isWidelySpread(fitted.observed);
  const speedOfResample = canFlip ? undefined : speedByResample(curve);

  return {
    count: settings.bootstrap,
    part(index) {
      const rows = resampledRows(design, seeded(settings.seed, 2, index));
      const refit = attempt(() => fitterFor(data, settings, rows)());
      if (!refit) return undefined;
      const resampled = sliceAlong(refit.model, data.by, held);
      const moved = r.map((value) => curveAt(resampled, value));
      return {
        speed: speedOfResample?.(resampled) ?? NaN,
        distances: Float32Array.from(moved, (point, k) => distance(points[k], point)),
        shifts: Float32Array.from(
          shapes.flatMap((shape, k) => rowLengths(plus(data.space.recover(moved[k], pose), shape, -1))),
        ),
        converged: refit.converged,
      };
    },
    combine(parts) {
      const { usable, warnings } = usableReplicates(parts, 'resamples');
      if (usable.length < 100)
        warnings.push('A 95% interval from fewer than 100 resamples is too narrow to trust.');
      const flips = { replicates: settings.bootstrap, seed: settings.seed };
      const { interval, corrected } = speedEstimate(
        canFlip
          ? speedsByFlips(fitted.observed, held, subjectsOf(data, settings), flips, speedOf(curve))
          : usable.map(({ speed }) => ({ speed, upper: speed })),
      );
      return {
        speed: interval,
        correctedSpeed: corrected,
        speedFrom: canFlip ? 'sign flips' : 'resamples',
        r,
        radius: bandRadii(usable.map(({ distances }) => distances)),
        landmarkRadius: pose && bandRadii(usable.map(({ shifts }) => shifts)),
        resamples: usable.length,
        warnings: [...repeatsWarning(data.dataset, settings.subject, usedColumns(data)), ...warnings],
      };
    },
  };
}

/** How far the fit moves when the subjects are drawn again. */
export const bootstrap = defineStudy({
  mode: 'fit',
  activity: 'Resampling',
  isAsked: (settings) => settings.bootstrap > 0,
  askWith: { bootstrap: 500 },
  options: OPTIONS,
  plan: planBootstrap,
});
