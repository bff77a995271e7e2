import { cross, range } from 'd3-array';
import { noisyEmbedding } from '../datasets/geodesics';
import { samplesOf } from '../geometry/samples';
import { average, spaced } from '../support/numbers';
import { seeded } from '../support/random';
import { classesOf } from './classes';
import { classification } from './classification';
import { embed } from './request';
import { measureAt, methodLabel, plainMethod, type Measured } from './sequence';
import type { Settings } from './settings';
import { together, type Study, type StudyOf } from './study';

// The studies of Yang and Vemuri's poster, computed afresh. It gives no generator for its simulations: here
// uniform points of a smaller Grassmannian are embedded, and each is moved by the same angle.

/** Percentages as the poster prints them. */
const PUBLISHED = {
  table1: {
    nested: [33.12, 50.49, 59.98, 67.85, 73.77],
    pga: [16.36, 29.41, 40.81, 50.63, 59.29],
  },
  table2: {
    nested: [26.38, 68.56, 84.18, 90.63, 94.04],
    pga: [7.33, 43.74, 73.48, 76.63, 79.9],
    pnss: [16.53, 51.68, 71.57, 82.49, 89.45],
  },
};

export interface Entry extends Measured {
  noise?: number;
  /** The poster's own figure, in percent. */
  published?: number;
}

const REPEATS = 3;
const NOISES = spaced(0, Math.PI / 2, 9);

const listOf = <Item>(items: (() => Item)[]): Study<Item, Item[]> => ({
  count: items.length,
  part: (index) => items[index](),
  combine: (parts) => parts,
});

export interface PosterSimulations {
  figure2: Entry[];
  table1: Entry[];
  figure3: Entry[];
}

export const posterSimulations: StudyOf<unknown, PosterSimulations> = ({ settings }) => {
  const [nested, pga] = [plainMethod(settings, 'nested'), plainMethod(settings, 'pga')];
  const draw = (stream: number, n: number, inner: number, p: number, noise: number) =>
    samplesOf(noisyEmbedding(seeded(settings.seed, stream), settings.samples, n, inner, p, noise));

  const againstNoise = (methods: Settings[], inner: number, p: number) =>
    cross(methods, NOISES, (method, noise) => (): Entry => {
      const runs = range(REPEATS).map((repeat) => measureAt(method, draw(repeat, 10, inner, p, noise), 3));
      const meanOf = (key: 'r2' | 'varianceRatio') => average(runs.map((run) => run[key] ?? NaN)) || null;
      return { ...runs[0], noise, r2: meanOf('r2'), varianceRatio: meanOf('varianceRatio') };
    });
  const table1 = cross(['nested', 'pga'] as const, range(5), (name, k) => (): Entry => ({
    ...measureAt(plainMethod(settings, name), draw(REPEATS, 30, 20, 2, settings.noise), 3 + k),
    published: PUBLISHED.table1[name][k],
  }));

  const all = together(
    [
      againstNoise([nested, { ...nested, distance: 'geodesic' }], 3, 1),
      table1,
      againstNoise([nested, pga], 5, 2),
    ].map(listOf),
  );
  return {
    ...all,
    combine(parts) {
      const [figure2, first, figure3] = all.combine(parts);
      return { figure2, table1: first, figure3 };
    },
  };
};

export interface PosterShapes {
  table2: Entry[];
  /** Absent without labels. */
  table3?: { method: string; accuracy: number; varianceRatio: number | null; published: (number | null)[] }[];
  chance?: number;
  /** The complex dimension at which Table 3 classifies. */
  dimension: number;
}

/** Each classifier of Table 3, with the poster's accuracy and explained variance. */
const CLASSIFIERS = [
  { published: [33.33, null] },
  { method: 'pga', supervised: true, published: [38.89, 3.27] },
  { method: 'nested', supervised: true, published: [66.67, 98.7] },
  { method: 'pga', supervised: false, published: [30.56, 46.61] },
  { method: 'nested', supervised: false, published: [30.56, 84.28] },
] as const;

/** Tables 2 and 3, on the request's own landmarks as Kendall shapes. */
export const posterShapes: StudyOf<unknown, PosterShapes> = (request) => {
  const settings: Settings = { ...request.settings, space: 'kendall' };
  const { dataset, samples } = embed({ ...request, settings }, [settings.labels]);
  // Centred landmarks leave k − 2 complex dimensions.
  const most = dataset.rows - 2;
  const dimensions = [1, 5, 10, 15, 20].filter((dimension) => dimension <= most);
  const table2 = listOf(
    cross(['nested', 'pga', 'pnss'] as const, dimensions.keys(), (name, k) => (): Entry => ({
      ...measureAt(plainMethod(settings, name), samples, dimensions[k] + 1),
      published: PUBLISHED.table2[name][k],
    })),
  );

  const dimension = Math.min(10, Math.ceil(most / 2));
  const folds = settings.folds ?? (dataset.count <= 50 ? 'loo' : undefined);
  const classifiers = (settings.labels === undefined ? [] : CLASSIFIERS).map((row) => {
    const own: Settings =
      'method' in row
        ? { ...plainMethod(settings, row.method), supervised: row.supervised, to: dimension + 1, folds }
        : { ...settings, to: undefined, folds };
    return { own, published: [...row.published], study: classification({ dataset, settings: own }) };
  });
  const votes = together(classifiers.map(({ study }) => study));
  const all = together<unknown>([table2, votes]);
  return {
    ...all,
    combine(parts) {
      const results = votes.combine(parts.slice(table2.count));
      const table3 = classifiers.map(({ own, published }, k) => ({
        method: own.to === undefined ? 'No reduction' : methodLabel(own),
        accuracy: results[k].accuracy,
        varianceRatio:
          own.to === undefined
            ? null
            : measureAt(own, samples, own.to, classesOf(dataset, own).of).varianceRatio,
        published,
      }));
      const entries = parts.slice(0, table2.count) as Entry[];
      return { table2: entries, dimension, ...(results.length > 0 && { table3, chance: results[0].chance }) };
    },
  };
};
