import { squaredDistance } from '../geometry/angles';
import { frechetMean, rSquared, sumSquaredDistances } from '../geometry/mean';
import { generateSamples, mapSamples, sampleAt, sizeOf, type Samples } from '../geometry/samples';
import type { Matrix } from '../linalg/matrix';
import { option, optionsOfEntries, type Options, type Values } from '../options/option';
import { choice } from '../options/types';
import { aboutSpecimen, InputError } from '../support/errors';
import { total } from '../support/numbers';
import { nested } from './nested';
import { pca } from './pca';
import { pga } from './pga';
import { pnss } from './pnss';
import type { Method, Reduction, ReductionTarget } from './reducer';

const table = { pca, nested, pga, pnss };
export type MethodName = keyof typeof table;
export const METHODS: Record<MethodName, Method<unknown, Options>> = table;

export const METHOD_OPTIONS = {
  method: option(choice(METHODS), { default: 'nested', help: 'how to reduce', control: { label: 'Method' } }),
  ...optionsOfEntries(table, '--method', ({ settings }: { settings: { method: string } }) => [
    settings.method,
  ]),
};

export type MethodSettings = Values<typeof METHOD_OPTIONS>;

/** PNSS is for 2D Kendall shapes alone. */
export const methodsFor = (complex: boolean): MethodName[] =>
  complex ? ['pca', 'nested', 'pga', 'pnss'] : ['pca', 'nested', 'pga'];

/** The least and greatest m to which a method can reduce G(p,n). */
export const targetRange = (
  method: MethodName,
  { p, n, complex }: { p: number; n: number; complex: boolean },
): [number, number] =>
  METHODS[method].countsComponents ? [1, p * (n - p) * (complex ? 2 : 1)] : [p + 1, n - 1];

/** The dimension that a method keeps at a target m. It is complex for complex samples, except in PCA. */
export const dimensionAt = (method: MethodName, p: number, m: number): number =>
  METHODS[method].countsComponents ? m : p * (m - p);

/** A reduction that knows its method, and so how to project and reconstruct. */
export interface Reduced extends Reduction<unknown> {
  method: MethodName;
}

export function reduceSamples(samples: Samples, options: MethodSettings & ReductionTarget): Reduced {
  const { method } = options;
  const { n, p } = sizeOf(samples);
  const [least, most] = targetRange(method, { p, n, complex: samples.stack.complex });
  if (most < least) {
    throw new InputError(
      `G(${p},${n}) cannot be reduced: no smaller Grassmannian of ${p}-dimensional subspaces has more than one point.`,
    );
  }
  if (options.m < least || options.m > most) {
    throw new InputError(
      METHODS[method].countsComponents
        ? `These samples have from 1 to ${most} principal components, not ${options.m}.`
        : `G(${p},${n}) reduces to G(${p},m) for m from ${least} to ${most}, not ${options.m}.`,
    );
  }
  if (samples.count < 2) throw new InputError('A reduction needs at least two samples, and there is only 1.');
  return { method, ...METHODS[method].fit(samples, { ...options }) };
}

export const reconstruct = ({ method, reducer }: Reduced, reduced: Matrix): Matrix =>
  METHODS[method].reconstruct(reducer, reduced);

export const projectAll = ({ method, reducer }: Reduced, samples: Samples, ids: readonly string[]): Samples =>
  generateSamples(samples.count, (i) =>
    aboutSpecimen(ids[i], () => METHODS[method].project(reducer, sampleAt(samples, i))),
  );

export const reconstructAll = (reduction: Reduced, reduced: Samples): Samples =>
  generateSamples(reduced.count, (i) => reconstruct(reduction, sampleAt(reduced, i)));

/** Every method by the same measure, R², beside the poster's variance ratio. */
export function measureReduction(reduction: Reduced, samples: Samples, ids: readonly string[]) {
  const reduced = projectAll(reduction, samples, ids);
  const reconstructions = reconstructAll(reduction, reduced);
  const mean = frechetMean(samples);
  const scatter = sumSquaredDistances(samples, mean);
  const squares = mapSamples(samples, (sample, i) => squaredDistance(sample, sampleAt(reconstructions, i)));
  const r2 = rSquared(total(squares), scatter);
  const varianceRatio =
    r2 === null
      ? null
      : (reduction.varianceRatio ?? sumSquaredDistances(reduced, frechetMean(reduced)) / scatter);
  return { reduced, reconstructions, mean, squares, r2, varianceRatio };
}

export function methodLabel({ method, distance, offset, supervised }: MethodSettings): string {
  const traits = [supervised && 'supervised', distance === 'geodesic' && 'geodesic', offset && 'offset'];
  return [METHODS[method].label, ...traits.filter(Boolean)].join(', ');
}
