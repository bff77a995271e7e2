import { projectionDistance } from '../geometry/angles';
import { mapSamples, sampleAt, sizeOf, type Samples } from '../geometry/samples';
import { measureReduction, METHODS, reduceSamples, type Reduced } from '../reduction/methods';
import { findModes, type Modes } from '../reduction/modes';
import type { Pose } from '../spaces/space';
import { InputError } from '../support/errors';
import { average } from '../support/numbers';
import { silent } from '../support/progress';
import { classesOf } from './classes';
import { embed, type Request } from './request';
import type { Settings } from './settings';

export interface ReduceResult {
  ids: string[];
  n: number;
  p: number;
  m: number;
  complex: boolean;
  reduction: Reduced;
  reduced: Samples;
  /** The reduced samples' first principal directions. */
  modes: Modes;
  pose: Pose | undefined;
  /** Each sample's geodesic distance from its reconstruction. */
  residuals: Float64Array;
  r2: number | null;
  varianceRatio: number | null;
  /** The mean squared distance to the reconstruction, by the distance that the settings name. */
  loss: number;
  warnings: string[];
  fitMs: number;
}

/** The reduction that the settings describe. `classes` is used only if they ask for supervision. */
export function reduceBy(settings: Settings, samples: Samples, classes?: readonly number[]): Reduced {
  const { method, to, distance, offset, supervised } = settings;
  if (offset && (method !== 'nested' || supervised)) {
    throw new InputError(
      'Only the unsupervised nested reduction has an offset: no other objective depends on one.',
    );
  }
  if (supervised && method === 'pnss')
    throw new InputError('PNSS has no supervised form. Choose the nested reduction or PGA.');
  const m = to ?? sizeOf(samples).p + 1;
  return reduceSamples(samples, method, { m, distance, offset, classes: supervised ? classes : undefined });
}

export function reduce(request: Request, progress = silent): ReduceResult {
  const { settings } = request;
  progress('Embedding');
  const { dataset, samples, space, warnings, n } = embed(
    request,
    settings.supervised ? [settings.labels] : [],
    progress,
  );
  const classes = settings.supervised ? classesOf(dataset, settings).of : undefined;

  progress('Reducing');
  const started = performance.now();
  const reduction = reduceBy(settings, samples, classes);
  const fitMs = performance.now() - started;

  progress('Measuring');
  const { reduced, reconstructions, mean, squares, r2, varianceRatio } = measureReduction(
    reduction,
    samples,
    dataset.ids,
  );
  const losses =
    settings.distance === 'geodesic'
      ? squares
      : mapSamples(samples, (sample, i) => projectionDistance(sample, sampleAt(reconstructions, i)) ** 2);
  const cautions = [
    !reduction.converged &&
      (settings.offset
        ? 'The offset stopped short of a smooth minimum, as it does when a reduced sample lies 90° from the reduced mean. A better one may exist.'
        : 'The reduction did not converge, so a better one may exist.'),
    r2 === null &&
      'R² is undefined: the samples are all the same subspace, so there is no variation to explain.',
  ];
  const { p } = sizeOf(samples);
  return {
    ids: dataset.ids,
    n,
    p,
    m: settings.to ?? p + 1,
    complex: mean.complex,
    reduction,
    reduced,
    modes: findModes(reduced, METHODS[settings.method].curved, 3),
    pose: space.pose?.(dataset, samples, mean),
    residuals: Float64Array.from(squares, Math.sqrt),
    r2,
    varianceRatio,
    loss: average(losses),
    warnings: [...warnings, ...cautions.filter((caution) => caution !== false)],
    fitMs,
  };
}
