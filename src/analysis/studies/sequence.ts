import { cross, range } from 'd3-array';
import { sizeOf, type Samples } from '../../geometry/samples';
import { blockSize } from '../../linalg/matrix';
import { option, type Values } from '../../options/option';
import { FLAG } from '../../options/types';
import { defaultsOf, pickValues, sameValue } from '../../options/values';
import {
  measureReduction,
  METHOD_OPTIONS,
  methodLabel,
  methodsFor,
  type MethodName,
  type MethodSettings,
} from '../../reduction/methods';
import { attempt } from '../../support/errors';
import { linspace } from '../../support/numbers';
import { REDUCE_OPTIONS, reduceBy } from '../fitting/reduce';
import { classesOf } from '../samples/classes';
import { embed } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { defineStudy, eachOf, type Plan } from './study';

/** One method at one dimension, by both measures; null where the reduction does not exist. */
export interface Measured {
  method: string;
  m: number;
  /** p(m − p), over the samples' own field. */
  dimension: number;
  r2: number | null;
  varianceRatio: number | null;
  converged: boolean;
}

/** A method with its options at their defaults. */
export const plainMethod = (method: MethodName): MethodSettings => ({
  ...defaultsOf(METHOD_OPTIONS),
  method,
});

export function measureAt(
  settings: MethodSettings,
  samples: Samples,
  m: number,
  classes?: number[],
): Measured {
  const { p } = sizeOf(samples);
  // PCA takes as many real components as G(p,m) has real dimensions.
  const to = settings.method === 'pca' ? p * (m - p) * blockSize(samples.stack) : m;
  const measured = attempt(() => {
    const reduction = reduceBy({ ...settings, to }, samples, classes);
    return { ...measureReduction(reduction, samples, []), converged: reduction.converged };
  });
  const { r2 = null, varianceRatio = null, converged = true } = measured ?? {};
  return { method: methodLabel(settings), m, dimension: p * (m - p), r2, varianceRatio, converged };
}

const MOST_DIMENSIONS = 24;

const OPTIONS = {
  ...REDUCE_OPTIONS,
  sequence: option(FLAG, { help: 'also measure each method over the sequence of dimensions' }),
};

function planSequence(request: RequestFor<Values<typeof OPTIONS>>): Plan<Measured, Measured[]> {
  const { settings } = request;
  const { dataset, samples } = embed(request, settings.supervised ? [settings.labels] : []);
  const classes = settings.supervised ? classesOf(dataset, settings).of : undefined;
  const { n, p } = sizeOf(samples);
  // Real PCA of real samples is PGA, so it is a line of its own only when it is chosen.
  const plainMethods = methodsFor(samples.stack.complex)
    .filter((method) => method !== 'pca')
    .map(plainMethod);
  const chosen = pickValues(METHOD_OPTIONS, settings);
  const variants = [
    ...plainMethods,
    ...(plainMethods.some((plain) => sameValue(plain, chosen)) ? [] : [chosen]),
  ];

  // Past the samples' own span nothing is left to explain.
  const last = Math.min(
    n - 1,
    Math.max(settings.method === 'pca' ? 0 : (settings.to ?? 0), Math.min(samples.count * p, p + 20)),
  );
  const dimensions =
    last - p <= MOST_DIMENSIONS
      ? range(p + 1, last + 1)
      : linspace(p + 1, last, MOST_DIMENSIONS).map(Math.round);
  return eachOf(cross(variants, dimensions, (variant, m) => () => measureAt(variant, samples, m, classes)));
}

/** The chosen method and the others over the sequence of nested Grassmannians, from G(p,p+1) up. */
export const sequence = defineStudy({
  mode: 'reduce',
  activity: 'Reducing to each dimension',
  isAsked: (settings) => settings.sequence === true,
  askWith: { sequence: true },
  options: OPTIONS,
  plan: planSequence,
});
