import { projectionDistance } from '../../geometry/angles';
import { mapSamples, sampleAt, sizeOf, type Samples } from '../../geometry/samples';
import { onlyWhen, option, when, type Values } from '../../options/option';
import { ANY_WHOLE_NUMBER } from '../../options/types';
import {
  measureReduction,
  METHOD_OPTIONS,
  METHODS,
  reduceSamples,
  targetRange,
  type MethodName,
  type Reduced,
} from '../../reduction/methods';
import { findModes, type Modes } from '../../reduction/modes';
import type { Pose } from '../../spaces/space';
import { average } from '../../support/numbers';
import { silent } from '../../support/progress';
import { CLASS_OPTIONS, classesOf } from '../samples/classes';
import { embed, EMBEDDING_OPTIONS } from '../samples/embedding';
import type { Mode, RequestFor } from '../samples/request';

interface Asked {
  to?: number | undefined;
  sequence?: boolean | undefined;
  method?: MethodName;
}

/** Whether settings ask for a reduction. PCA needs no target: by default it keeps every component. */
export const reduces = ({ to, method }: Asked): boolean => to !== undefined || method === 'pca';

const reducing = when(
  'a reduction, with --to',
  ({ mode, settings }: { mode: Mode; settings: Asked }) =>
    settings.to !== undefined || (mode === 'reduce' && reduces(settings)) || settings.sequence === true,
);

export const REDUCTION_OPTIONS = {
  to: option(ANY_WHOLE_NUMBER, {
    help: 'the m of the reduced G(p,m); PGA and PNSS take p(m − p) components, and PCA takes m',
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
  /** The reduced samples' principal directions, each with its share of the original samples' variance. */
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

/** Past this many samples and coordinates, finding every principal component takes too long to be the default. */
const MOST_FOR_ALL_COMPONENTS = 300;
const MANY_SAMPLES_COMPONENTS = 20;

/** How many principal components to find when no number is given. */
export function allComponents(samples: Samples): number {
  const [, most] = targetRange('pca', { ...sizeOf(samples), complex: samples.stack.complex });
  const all = Math.max(1, Math.min(most, samples.count - 1));
  return all <= MOST_FOR_ALL_COMPONENTS ? all : MANY_SAMPLES_COMPONENTS;
}

/** The m that the settings name: by default the least, and for PCA every component. */
const targetIn = ({ to, method }: ReductionSettings, samples: Samples): number =>
  to ?? (method === 'pca' ? allComponents(samples) : sizeOf(samples).p + 1);

/** The reduction that the settings describe. `classes` is used only if they ask for supervision. */
export function reduceBy(
  settings: ReductionSettings,
  samples: Samples,
  classes?: readonly number[],
): Reduced {
  const m = targetIn(settings, samples);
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
  const { curved, countsComponents } = METHODS[settings.method];
  const modes = findModes(reduced, curved, Infinity);
  // Projecting into a Grassmannian can spread samples out, so there R² is the share of the variance that is kept.
  const kept = Math.max(0, (curved ? r2 : varianceRatio) ?? 0);
  return {
    ids: dataset.ids,
    n,
    p,
    m: targetIn(settings, samples),
    complex: mean.complex,
    reduction,
    reduced,
    modes: {
      ...modes,
      noun: countsComponents ? 'PC' : undefined,
      shares: modes.shares.map((share) => share * kept),
    },
    pose: space.pose?.(dataset, samples, mean),
    residuals: Float64Array.from(squares, Math.sqrt),
    r2,
    varianceRatio,
    loss: average(losses),
    warnings: [...warnings, ...cautions.filter((caution) => caution !== false)],
    fitMs,
  };
}
