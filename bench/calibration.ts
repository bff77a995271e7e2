// Simulations that say whether the tests and the speed's interval keep their promises.
import { range } from 'd3-array';
import { fitterFor } from '../src/analysis/fitting/regression';
import { requestOf } from '../src/analysis/settings/request';
import type { Choices } from '../src/analysis/settings/settings';
import { groupTest } from '../src/analysis/studies/groups';
import { landmarkTest } from '../src/analysis/studies/landmarks';
import { groupMeans } from '../src/analysis/studies/means';
import { permutation } from '../src/analysis/studies/permutation';
import { speedsByFlips } from '../src/analysis/studies/speed';
import { runStudy } from '../src/analysis/studies/study';
import { testing } from '../src/analysis/studies/testing';
import { numberColumn, type Dataset } from '../src/datasets/dataset';
import { exp } from '../src/geometry/geodesic';
import { speedEstimate } from '../src/inference/speed';
import { tabulate } from '../src/linalg/matrix';
import { speedOf } from '../src/regression/curves/curve';
import { basesDataset } from '../src/simulation/geodesics';
import { gaussian, seeded, type Random } from '../src/support/random';

/** A specimen: its covariates, and its place in the tangent space, in units of the noise in one coordinate. */
interface Row {
  x: number;
  z?: number;
  group?: string;
  subject?: string;
  y: number[];
}

/** The noise of a study: `noise(size)` draws a vector. */
interface Draws {
  random: Random;
  normal: Random;
  noise: (size?: number) => number[];
}

type Rows = (draws: Draws) => Row[];

const sum = (a: number[], b: number[], factor = 1) => a.map((value, k) => value + factor * b[k]);
const shifted = (y: number[], by: number, axis = 0) =>
  y.map((value, k) => (k === axis % y.length ? value + by : value));
const each =
  (count: number, row: (draws: Draws, i: number) => Row): Rows =>
  (draws) =>
    range(count).map((i) => row(draws, i));

export const equalNoise = (count: number): Rows =>
  each(count, ({ random, noise }) => ({ x: random(), y: noise() }));

const skewed: Rows = each(32, ({ random, noise }) => {
  const x = -Math.log(1 - random());
  return { x, y: noise(0.5 + x) };
});

export const juveniles: Rows = each(30, ({ random, noise }, i) =>
  i < 6 ? { x: 0.2 * random(), y: noise(1.5) } : { x: 0.7 + 0.3 * random(), y: noise() },
);

const unequalGroups: Rows = each(40, ({ random, noise }, i) => {
  const x = random();
  return { x, group: i < 10 ? 'a' : 'b', y: shifted(noise(i < 10 ? 2 : 1), 3 * x) };
});

const threeGroups: Rows = each(40, ({ random, noise }, i) => ({
  x: random(),
  group: i < 8 ? 'a' : i < 20 ? 'b' : 'c',
  y: noise(i < 8 ? 2 : 1),
}));

const correlated: Rows = each(32, ({ normal, noise }) => {
  const z = normal();
  return { x: 0.7 * z + 0.7 * normal(), z, y: shifted(noise(), 2 * z) };
});

export const confoundedSexes: Rows = each(40, ({ random, noise }, i) => ({
  x: random() + 0.6 * (i % 2),
  group: 'FM'[i % 2],
  y: shifted(noise(), 5 * (i % 2)),
}));

const visits: Rows = ({ random, noise }) =>
  range(16).flatMap((k) => {
    const [offset, first] = [noise(), random()];
    return range(1 + Math.floor(5 * random())).map((visit) => ({
      x: first + 0.1 * visit,
      group: 'FM'[k % 2],
      subject: `p${k}`,
      y: sum(offset, noise(0.6)),
    }));
  });

export const slopesOfSubjects: Rows = ({ noise }) =>
  range(10).flatMap((k) => {
    const [offset, slope] = [noise(), noise(2)];
    return range(6).map((visit) => ({
      x: visit / 5,
      subject: `p${k}`,
      y: sum(sum(offset, slope, visit / 5 - 0.5), noise(0.5)),
    }));
  });

/** Two groups of 20 whose velocities differ by `difference`, and whose means are `apart`. */
export const plantedVelocities = (difference: number, apart: number): Rows =>
  each(40, ({ random, noise }, i) => {
    const x = random();
    return {
      x,
      group: 'ab'[i % 2],
      y: shifted(shifted(noise(), (i % 2 ? 0.5 : -0.5) * difference * (x - 0.5)), apart * (i % 2), 1),
    };
  });

/** In radians. */
export const NOISE = 0.01;

/** `decay` makes coordinate k's noise (k + 1)^−decay, so that a few directions hold most of it. */
function drawn(rows: Rows, dimensions: number, seed: number, decay = 0): Row[] {
  const random = seeded(seed, dimensions);
  const normal = gaussian(random);
  return rows({
    random,
    normal,
    noise: (size = 1) => range(dimensions).map((k) => (size * normal()) / (k + 1) ** decay),
  });
}

const columnsOf = (rows: Row[]): Dataset['covariates'] => [
  ...(['x', 'z'] as const).map((name) =>
    numberColumn(
      name,
      rows.map((row) => row[name] ?? 0),
    ),
  ),
  ...(['group', 'subject'] as const).map((name) => ({ name, text: rows.map((row) => row[name] ?? '') })),
];

/** Lines in a space with one more dimension than their tangents. */
function asLines(rows: Row[]): Dataset {
  const n = rows[0].y.length + 1;
  const pole = tabulate(n, 1, (i) => Number(i === 0));
  const points = rows.map(({ y }) =>
    exp(
      pole,
      tabulate(n, 1, (i) => (i === 0 ? 0 : NOISE * y[i - 1])),
    ),
  );
  return { ...basesDataset('trial', points), covariates: columnsOf(rows) };
}

/** Displaced landmarks on a circle: a triangle for up to two coordinates, and otherwise a landmark for each two. */
function asShapes(rows: Row[]): Dataset {
  const count = Math.max(3, rows[0].y.length / 2);
  const shapes = rows.map(({ y }) =>
    tabulate(
      count,
      2,
      (k, axis) =>
        Math.cos((2 * Math.PI * k) / count - (axis * Math.PI) / 2) + NOISE * (y[2 * k + axis] ?? 0),
    ),
  );
  return { ...basesDataset('trial', shapes), kind: 'landmarks', covariates: columnsOf(rows) };
}

const REPLICATES = 199;

const requestFor = (dataset: Dataset, choices: Choices, seed: number) =>
  requestOf(dataset, 'fit', { by: 'x', permutations: REPLICATES, seed, ...choices });

type Test = (rows: Row[], choices: Choices, seed: number) => number;

export const TESTS = {
  term: (rows, choices, seed) => runStudy(permutation, requestFor(asLines(rows), choices, seed)).p,
  landmarks: (rows, choices, seed) =>
    Math.min(...runStudy(landmarkTest, requestFor(asShapes(rows), { ...choices, space: 'kendall' }, seed)).p),
  curves: (rows, choices, seed) => runStudy(groupTest, requestFor(asLines(rows), choices, seed)).curvesP,
  velocities: (rows, choices, seed) =>
    runStudy(groupTest, requestFor(asLines(rows), choices, seed)).velocitiesP,
  pairs: (rows, choices, seed) =>
    Math.min(
      ...runStudy(groupMeans, requestFor(asLines(rows), choices, seed))[0].pairs.map(({ p = 1 }) => p),
    ),
} satisfies Record<string, Test>;

export interface Scenario {
  name: string;
  rows: Rows;
  choices?: Choices;
  tests?: (keyof typeof TESTS)[];
}

const subject = 'subject';

/** In none of these has what is tested any effect. By default that is the term that runs, and its landmark map. */
export const NULLS: Scenario[] = [
  { name: '10 specimens, equal noise', rows: equalNoise(10) },
  { name: '32 specimens, equal noise', rows: equalNoise(32) },
  { name: '32, tested as a spline', rows: equalNoise(32), choices: { model: 'spline' }, tests: ['term'] },
  { name: '32, noise growing with a skewed covariate', rows: skewed },
  { name: '6 juveniles 1.5 times as noisy as 24 adults', rows: juveniles },
  {
    name: 'Groups of 10 and 30, the smaller twice as noisy: means',
    rows: unequalGroups,
    choices: { by: 'group', terms: 'group + x' },
  },
  {
    name: 'The same, with one curve',
    rows: unequalGroups,
    choices: { groups: 'group' },
    tests: ['curves', 'velocities'],
  },
  {
    name: 'Groups of 8, 12 and 20, the smallest twice as noisy',
    rows: threeGroups,
    choices: { by: 'group' },
    tests: ['term', 'pairs'],
  },
  { name: 'A correlated second covariate in the model', rows: correlated, choices: { terms: 'x + z' } },
  {
    name: 'Sexes that differ in shape and age, as groups',
    rows: confoundedSexes,
    choices: { groups: 'group' },
  },
  { name: '16 subjects with 1 to 5 visits: age', rows: visits, choices: { subject } },
  { name: 'The same: sex', rows: visits, choices: { subject, by: 'group', terms: 'group + x' } },
  { name: '10 subjects with 6 visits and slopes of their own', rows: slopesOfSubjects, choices: { subject } },
];

/** The share of data sets that give p ≤ 0.05. */
export const rejected = (
  { rows, choices = {} }: Omit<Scenario, 'name'>,
  test: Test,
  dimensions: number,
  trials: number,
): number =>
  range(trials).filter((seed) => test(drawn(rows, dimensions, seed), choices, seed) <= 0.05).length / trials;

export interface Trend {
  count: number;
  dimensions: number;
  /** Over the covariate's range, in units of the noise in the noisiest coordinate. */
  speed: number;
  decay: number;
  /** The coordinate that it moves. */
  axis: number;
}

/** The share of data sets whose interval holds the true speed. It skips the resamples, which only the band needs. */
export function coverage({ count, dimensions, speed, decay, axis }: Trend, trials: number): number {
  const rows = each(count, ({ random, noise }) => {
    const x = random();
    return { x, y: shifted(noise(), speed * (x - 0.5), axis) };
  });
  const covered = range(trials).filter((seed) => {
    const request = requestFor(asLines(drawn(rows, dimensions, seed, decay)), {}, seed);
    const { data, observed, design } = testing(request);
    const fitted = speedOf(fitterFor(data, request.settings)().curve);
    const [low, high] = speedEstimate(
      speedsByFlips(observed, {}, design, { replicates: 500, seed }, fitted),
    ).interval;
    return low <= NOISE * speed && NOISE * speed <= high;
  });
  return covered.length / trials;
}
