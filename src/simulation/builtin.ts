import type { Dataset } from '../datasets/dataset';
import type { FilmName } from '../films/films';
import { seeded } from '../support/random';
import { simulateCohort } from './callosum';
import { simulateClips } from './clips';
import {
  basesDataset,
  noisyEmbedding,
  simulateAnyGeodesic,
  simulateCone,
  simulateGeodesic,
} from './geodesics';

export interface Parameter {
  label: string;
  min: number;
  max: number;
  step: number;
  /** How the value reads: an angle in radians, a share of 1, or a bare number. */
  kind?: 'angle' | 'share';
}

export const PARAMETERS = {
  count: { label: 'Samples', min: 2, max: 500, step: 1 },
  noise: { label: 'Noise', min: 0, max: 0.6, step: 0.01, kind: 'angle' },
  length: { label: 'True length', min: 0, max: 7, step: 0.05, kind: 'angle' },
  outliers: { label: 'Outliers', min: 0, max: 0.45, step: 0.05, kind: 'share' },
  clips: { label: 'Clips', min: 6, max: 100, step: 1 },
  hiss: { label: 'Noise', min: 0, max: 0.5, step: 0.01 },
  variation: { label: 'Individual variation', min: 0, max: 2, step: 0.05 },
} satisfies Record<string, Parameter>;

export type ParameterName = keyof typeof PARAMETERS;
export type ParameterValues = Record<ParameterName | 'seed', number>;

export interface Builtin {
  name: string;
  /** The controls that it has, with their starting values. */
  parameters: Partial<Record<ParameterName, number>>;
  simulate(name: string, values: ParameterValues): Dataset;
}

const film = (name: string, filmName: FilmName, parameters: Builtin['parameters']): Builtin => ({
  name,
  parameters,
  simulate: (title, { clips, hiss, seed }) => simulateClips(title, filmName, { clips, noise: hiss, seed }),
});

const table = {
  callosum: {
    name: 'Corpus callosum',
    parameters: { count: 32, variation: 1, outliers: 0 },
    simulate: simulateCohort,
  },
  lines2d: {
    name: 'Lines in the plane, G(1,2)',
    parameters: { count: 14, noise: 0.12, length: 1.6, outliers: 0 },
    simulate: (name, values) => simulateGeodesic(name, 'lines2d', values),
  },
  lines3d: {
    name: 'Lines in space, G(1,3)',
    parameters: { count: 20, noise: 0.16, length: 1.4, outliers: 0 },
    simulate: (name, values) => simulateGeodesic(name, 'lines3d', values),
  },
  planes3d: {
    name: 'Planes in space, G(2,3)',
    parameters: { count: 20, noise: 0.14, length: 1.2, outliers: 0 },
    simulate: (name, values) => simulateGeodesic(name, 'planes3d', values),
  },
  cone: {
    name: 'Lines round a cone, G(1,3)',
    parameters: { count: 30, noise: 0.03 },
    simulate: simulateCone,
  },
  planes10d: {
    name: 'Planes in ten dimensions, G(2,10)',
    parameters: { count: 60, noise: 0.3, length: 1.2, outliers: 0 },
    simulate: (name, values) => simulateAnyGeodesic(name, 10, 2, values),
  },
  embedded: {
    name: 'G(1,3) hidden in G(1,10)',
    parameters: { count: 50, noise: 0.2 },
    simulate: (name, { count, noise, seed }) =>
      basesDataset(name, noisyEmbedding(seeded(seed), count, 10, 3, 1, noise)),
  },
  sines: film('Sine signals in 24 channels', 'sines', { clips: 25, hiss: 0.1 }),
  highway: film('Highway camera', 'highway', { clips: 36, hiss: 0.05 }),
  walkway: film('Walkway camera', 'walkway', { clips: 36, hiss: 0.05 }),
} satisfies Record<string, Builtin>;

export type BuiltinName = keyof typeof table;
export const BUILTINS: Record<BuiltinName, Builtin> = table;

export const defaultParameters = (name: BuiltinName): ParameterValues => ({
  count: 0,
  noise: 0,
  length: 0,
  outliers: 0,
  clips: 0,
  hiss: 0,
  variation: 0,
  seed: 1,
  ...BUILTINS[name].parameters,
});

export const simulate = (name: BuiltinName, values: Partial<ParameterValues> = {}): Dataset =>
  BUILTINS[name].simulate(BUILTINS[name].name, { ...defaultParameters(name), ...values });
