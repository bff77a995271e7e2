import { cross, range } from 'd3-array';
import { samplesOf } from '../../geometry/samples';
import { option, type Values } from '../../options/option';
import { notNegative, wholeNumber } from '../../options/types';
import { defaultsOf } from '../../options/values';
import { methodLabel, type MethodSettings } from '../../reduction/methods';
import { noisyEmbedding } from '../../simulation/geodesics';
import { average, linspace } from '../../support/numbers';
import { seeded } from '../../support/random';
import { CLASS_OPTIONS, classesOf } from '../samples/classes';
import { embed } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { FOLD_OPTIONS, SAMPLING_OPTIONS, SEED_OPTIONS } from '../samples/sampling';
import { SELECTION_OPTIONS } from '../samples/selection';
import { classification } from './classification';
import { measureAt, plainMethod, type Measured } from './sequence';
import { defineStudy, eachOf, planStudy, together, type Plan } from './study';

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
const NOISES = linspace(0, Math.PI / 2, 9);

export interface PosterSimulations {
  figure2: Entry[];
  table1: Entry[];
  figure3: Entry[];
}

const SIMULATION_OPTIONS = {
  ...SEED_OPTIONS,
  samples: option(wholeNumber(5, 500), {
    default: 50,
    help: 'in each simulation',
    control: { label: 'Samples', slider: { min: 10, max: 200, step: 5 } },
  }),
  noise: option(notNegative(), {
    default: 0.1,
    help: 'for Table 1, in radians',
    control: { label: 'Table 1 noise', slider: { min: 0, max: 1.5, step: 0.05 } },
  }),
};

function planPosterSimulations({
  settings,
}: RequestFor<Values<typeof SIMULATION_OPTIONS>>): Plan<unknown, PosterSimulations> {
  const [nested, pga] = [plainMethod('nested'), plainMethod('pga')];
  const draw = (stream: number, n: number, inner: number, p: number, noise: number) =>
    samplesOf(noisyEmbedding(seeded(settings.seed, stream), settings.samples, n, inner, p, noise));

  const againstNoise = (methods: MethodSettings[], inner: number, p: number) =>
    cross(methods, NOISES, (method, noise) => (): Entry => {
      const runs = range(REPEATS).map((repeat) => measureAt(method, draw(repeat, 10, inner, p, noise), 3));
      const meanOf = (key: 'r2' | 'varianceRatio') => average(runs.map((run) => run[key] ?? NaN)) || null;
      return { ...runs[0], noise, r2: meanOf('r2'), varianceRatio: meanOf('varianceRatio') };
    });
  const table1 = cross(['nested', 'pga'] as const, range(5), (name, k) => (): Entry => ({
    ...measureAt(plainMethod(name), draw(REPEATS, 30, 20, 2, settings.noise), 3 + k),
    published: PUBLISHED.table1[name][k],
  }));

  const all = together(
    [
      againstNoise([nested, { ...nested, distance: 'geodesic' }], 3, 1),
      table1,
      againstNoise([nested, pga], 5, 2),
    ].map(eachOf),
  );
  return {
    ...all,
    combine(parts) {
      const [figure2, first, figure3] = all.combine(parts);
      return { figure2, table1: first, figure3 };
    },
  };
}

export const posterSimulations = defineStudy({
  mode: 'poster',
  activity: 'Simulating',
  options: SIMULATION_OPTIONS,
  plan: planPosterSimulations,
});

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

const SHAPE_OPTIONS = {
  ...SELECTION_OPTIONS,
  ...CLASS_OPTIONS,
  ...SAMPLING_OPTIONS,
  ...FOLD_OPTIONS,
  neighbours: classification.options.neighbours,
};

function planPosterShapes(request: RequestFor<Values<typeof SHAPE_OPTIONS>>): Plan<unknown, PosterShapes> {
  const settings = { ...defaultsOf(classification.options), ...request.settings, space: 'kendall' as const };
  const { dataset, samples } = embed({ ...request, settings }, [settings.labels]);
  // Centred landmarks leave k − 2 complex dimensions.
  const most = dataset.rows - 2;
  const dimensions = [1, 5, 10, 15, 20].filter((dimension) => dimension <= most);
  const table2 = eachOf(
    cross(['nested', 'pga', 'pnss'] as const, dimensions.keys(), (name, k) => (): Entry => ({
      ...measureAt(plainMethod(name), samples, dimensions[k] + 1),
      published: PUBLISHED.table2[name][k],
    })),
  );

  const dimension = Math.min(10, Math.ceil(most / 2));
  const folds = settings.folds ?? (dataset.count <= 50 ? 'loo' : undefined);
  const classifiers = (settings.labels === undefined ? [] : CLASSIFIERS).map((row) => {
    const variant =
      'method' in row ? { method: row.method, supervised: row.supervised, to: dimension + 1 } : {};
    const classifier = { ...settings, ...variant, folds };
    return {
      classifier,
      published: [...row.published],
      study: planStudy(classification, { dataset, settings: classifier }),
    };
  });
  const votes = together(classifiers.map(({ study }) => study));
  const all = together<unknown>([table2, votes]);
  return {
    ...all,
    combine(parts) {
      const results = votes.combine(parts.slice(table2.count));
      const table3 = classifiers.map(({ classifier, published }, k) => ({
        method: classifier.to === undefined ? 'No reduction' : methodLabel(classifier),
        accuracy: results[k].accuracy,
        varianceRatio:
          classifier.to === undefined
            ? null
            : measureAt(classifier, samples, classifier.to, classesOf(dataset, classifier).of).varianceRatio,
        published,
      }));
      const entries = parts.slice(0, table2.count) as Entry[];
      return { table2: entries, dimension, ...(results.length > 0 && { table3, chance: results[0].chance }) };
    },
  };
}

/** Tables 2 and 3, on the request's own landmarks as Kendall shapes. */
export const posterShapes = defineStudy({
  mode: 'poster',
  activity: 'Computing Tables 2 and 3',
  options: SHAPE_OPTIONS,
  plan: planPosterShapes,
});
