import { cross, range } from 'd3-array';
import { sizeOf, type Samples } from '../geometry/samples';
import { measureReduction, METHODS, methodsFor, type MethodName } from '../reduction/methods';
import { attempt } from '../support/errors';
import { spaced } from '../support/numbers';
import { classesOf } from './classes';
import { reduceBy } from './reduce';
import { embed } from './request';
import type { Settings } from './settings';
import type { StudyOf } from './study';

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

export function methodLabel({ method, distance, offset, supervised }: Settings): string {
  const traits = [
    supervised && 'supervised',
    method === 'nested' && distance === 'geodesic' && 'geodesic',
    offset && 'offset',
  ];
  return [METHODS[method].label, ...traits.filter(Boolean)].join(', ');
}

export const plainMethod = (settings: Settings, method: MethodName): Settings => ({
  ...settings,
  method,
  distance: 'projection',
  offset: false,
  supervised: false,
});

export function measureAt(settings: Settings, samples: Samples, m: number, classes?: number[]): Measured {
  const { p } = sizeOf(samples);
  const measured = attempt(() => {
    const reduction = reduceBy({ ...settings, to: m }, samples, classes);
    return { ...measureReduction(reduction, samples, []), converged: reduction.converged };
  });
  const { r2 = null, varianceRatio = null, converged = true } = measured ?? {};
  return { method: methodLabel(settings), m, dimension: p * (m - p), r2, varianceRatio, converged };
}

const MOST_DIMENSIONS = 24;

/** The chosen method and its rivals over the sequence of nested Grassmannians, from G(p,p+1) up. */
export const sequence: StudyOf<Measured, Measured[]> = (request) => {
  const { settings } = request;
  const { dataset, samples } = embed(request, settings.supervised ? [settings.labels] : []);
  const classes = settings.supervised ? classesOf(dataset, settings).of : undefined;
  const { n, p } = sizeOf(samples);
  const rivals = methodsFor(samples.stack.complex);
  const variants = new Map(
    [...rivals.map((method) => plainMethod(settings, method)), settings].map((own) => [
      methodLabel(own),
      own,
    ]),
  );

  // Past the samples' own span nothing is left to explain.
  const last = Math.min(n - 1, Math.max(settings.to ?? 0, Math.min(samples.count * p, p + 20)));
  const dimensions =
    last - p <= MOST_DIMENSIONS
      ? range(p + 1, last + 1)
      : spaced(p + 1, last, MOST_DIMENSIONS).map(Math.round);
  const cases = cross([...variants.values()], dimensions);
  return {
    count: cases.length,
    part: (index) => measureAt(cases[index][0], samples, cases[index][1], classes),
    combine: (parts) => parts,
  };
};
