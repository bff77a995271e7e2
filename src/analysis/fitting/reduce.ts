import { projectionDistance } from '../../geometry/angles';
import { mapSamples, sampleAt, sizeOf, type Samples } from '../../geometry/samples';
import { onlyWhen, option, when, type Values } from '../../options/option';
import { ANY_WHOLE_NUMBER } from '../../options/types';
import {
  measureReduction,
  METHOD_OPTIONS,
  METHODS,
  reduceSamples,
  type Reduced,
} from '../../reduction/methods';
import { findModes, type Modes } from '../../reduction/modes';
import type { Pose } from '../../spaces/space';
import { average } from '../../support/numbers';
import { silent } from '../../support/progress';
import { CLASS_OPTIONS, classesOf } from '../samples/classes';
import { embed, EMBEDDING_OPTIONS } from '../samples/embedding';
import type { RequestFor } from '../samples/request';

const reducing = when(
  'a reduction, with --to',
  ({ settings }: { settings: { to?: number; sequence?: boolean } }) =>
    settings.to !== undefined || settings.sequence === true,
);

export const REDUCTION_OPTIONS = {
  to: option(ANY_WHOLE_NUMBER, {
    help: 'the m of the reduced G(p,m); PGA and PNSS take p(m − p) components',
  }),
  ...onlyWhen(reducing, METHOD_OPTIONS),
};

export type ReductionSettings = Values<typeof REDUCTION_OPTIONS>;

export const REDUCE_OPTIONS = { ...EMBEDDING_OPTIONS, ...CLASS_OPTIONS, ...REDUCTION_OPTIONS };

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
export function reduceBy(
  settings: ReductionSettings,
  samples: Samples,
  classes?: readonly number[],
): Reduced {
  const m = settings.to ?? sizeOf(samples).p + 1;
  return reduceSamples(samples, { ...settings, m, classes: settings.supervised ? classes : undefined });
}

export function reduce(request: RequestFor<Values<typeof REDUCE_OPTIONS>>, progress = silent): ReduceResult {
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
