import { range } from 'd3-array';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { requestOf } from '../src/analysis/settings/request';
import { checkChoices } from '../src/analysis/settings/settings';
import { numberColumn } from '../src/datasets/dataset';
import { readDataset } from '../src/formats/read';
import { geodesic, pointAt } from '../src/geometry/geodesic';
import { randomPoint, randomTangent } from '../src/geometry/random';
import { mapSamples, samplesOf } from '../src/geometry/samples';
import { fromRows, blockSize } from '../src/linalg/matrix';
import { times } from '../src/linalg/products';
import { basesDataset, withNoise } from '../src/simulation/geodesics';
import { needs, pathOf } from './shared';

export { needs, pathOf };

export const expected = (name) => JSON.parse(readFileSync(pathOf(`expected/${name}.json`), 'utf8'));

export const load = (...files) =>
  readDataset(files.map((name) => ({ name, bytes: readFileSync(pathOf(name)) })));

export const textFile = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

export const request = (dataset, settings = {}) => requestOf(dataset, 'fit', checkChoices(settings));

export function expectRelative(actual, wanted, tolerance = 1e-6) {
  expect(Math.abs(actual / wanted - 1), `${actual} against ${wanted}`).toBeLessThanOrEqual(tolerance);
}

export function expectSame(actual, wanted, tolerance = 1e-10) {
  const [a, b] = [actual.data ?? actual, wanted.data ?? wanted];
  expect(a.length).toBe(b.length);
  expect(Math.max(0, ...Array.from(a, (value, k) => Math.abs(value - b[k])))).toBeLessThanOrEqual(tolerance);
}

export const line = (angle) => fromRows([[Math.cos(angle)], [Math.sin(angle)]]);

export const along = (points, r) => ({ ...basesDataset('test', points), covariates: [numberColumn('r', r)] });

export const shapes = (landmarks) => ({
  ...basesDataset('test', landmarks.map(fromRows)),
  kind: 'landmarks',
});

/** The same subspace in a random other basis. */
export const rebased = (random, y) =>
  times(y, randomPoint(random, y.cols / blockSize(y), y.cols / blockSize(y), y.complex));

export const rebasedAndReversed = (random, samples) =>
  samplesOf(mapSamples(samples, (y) => rebased(random, y)).toReversed());

/** Real and complex Grassmannians, among them ones with n < 2p. */
export const GRASSMANNIANS = [
  { n: 2, p: 1, complex: false },
  { n: 3, p: 1, complex: false },
  { n: 3, p: 2, complex: false },
  { n: 5, p: 3, complex: false },
  { n: 7, p: 2, complex: false },
  { n: 9, p: 4, complex: false },
  { n: 2, p: 1, complex: true },
  { n: 6, p: 1, complex: true },
  { n: 3, p: 2, complex: true },
  { n: 5, p: 2, complex: true },
];

export function noisyGeodesic(random, { n, p, complex }, { count = 20, noise = 0.1, length = 1 } = {}) {
  const start = randomPoint(random, n, p, complex);
  const path = geodesic(start, randomTangent(random, start, length));
  const r = Float64Array.from(range(count), (i) => (i < 2 ? i : random()));
  const points = Array.from(r, (t) => withNoise(random, pointAt(path, t), noise));
  return { path, r, points, samples: samplesOf(points) };
}

/** Checks a gradient against central differences of `valueAt`, which takes a distance along `direction`. */
export function expectSlope(gradient, direction, valueAt) {
  const h = 1e-5;
  const analytic = gradient.reduce((sum, value, k) => sum + value * direction[k], 0);
  const numeric = (valueAt(h) - valueAt(-h)) / (2 * h);
  expect(Math.abs(analytic)).toBeGreaterThan(1e-6);
  expect(Math.abs(analytic - numeric)).toBeLessThan(1e-6 * (1 + Math.abs(numeric)));
}
