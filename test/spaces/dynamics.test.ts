import { range } from 'd3-array';
import { readdirSync, readFileSync } from 'node:fs';
import { dump } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { regressionData } from '../../src/analysis/fitting/regression';
import { embed } from '../../src/analysis/samples/embedding';
import { foldsFor, samplingDesignOf } from '../../src/analysis/samples/sampling';
import { openingChoices } from '../../src/analysis/settings/opening';
import { permutation } from '../../src/analysis/studies/permutation';
import { predictNew } from '../../src/analysis/studies/prediction';
import { runStudy } from '../../src/analysis/studies/study';
import { validation } from '../../src/analysis/studies/validation';
import { keepSpecimens } from '../../src/datasets/dataset';
import { readDataset } from '../../src/formats/read';
import { distance } from '../../src/geometry/angles';
import { randomPoint } from '../../src/geometry/random';
import { sampleAt } from '../../src/geometry/samples';
import { trainingRows } from '../../src/inference/folds';
import { tabulate } from '../../src/linalg/matrix';
import { times, transposeTimes } from '../../src/linalg/products';
import { defaultParameters, simulate } from '../../src/simulation/builtin';
import { dynamics } from '../../src/spaces/dynamics';
import { identify, observability } from '../../src/spaces/system';
import { gaussian, seeded } from '../../src/support/random';
import { expected, expectRelative, expectSame, needs, pathOf, request, textFile } from '../helpers';

const OPTIONS = { states: 3, keepMean: false };
const clipOf = (seed, pixels = 40, frames = 25) => tabulate(pixels, frames, gaussian(seeded(seed)));
const npy = (name, values, shape) => ({ name, bytes: new Uint8Array(dump(values, shape)) });

test('the subspace does not change with the state’s coordinates', () => {
  const { a, c } = identify(clipOf(1), OPTIONS);
  const turn = randomPoint(seeded(2), 3, 3);
  expect(
    distance(
      observability({ a, c }),
      observability({ a: transposeTimes(turn, times(a, turn)), c: times(c, turn) }),
    ),
  ).toBeLessThan(1e-12);
});

test('equal weights give the unweighted result, and others do not', () => {
  const subspace = (weights) => observability(identify(clipOf(1), OPTIONS, weights));
  expect(distance(subspace(new Float64Array(25).fill(7)), subspace())).toBeLessThan(1e-10);
  expect(distance(subspace(Float64Array.from(range(1, 26))), subspace())).toBeGreaterThan(0.1);
});

test('coordinates in the clips’ own span keep every angle, place new clips and lift back, even with a repeated clip', () => {
  const seeds = [1, 2, 3, 1, 4];
  const specimens = (own) => ({ ids: own.map(String), rows: 40, at: (i) => clipOf(own[i]) });
  const { n, samples, place, lift } = dynamics.embedAll(specimens(seeds), OPTIONS);
  const full = (seed) => observability(identify(clipOf(seed), OPTIONS));
  expect([n, samples.stack.rows]).toEqual([120, 15]);
  expectRelative(distance(sampleAt(samples, 1), sampleAt(samples, 4)), distance(full(2), full(4)), 1e-10);
  expectSame(
    transposeTimes(sampleAt(place(specimens([9])), 0), sampleAt(samples, 4)),
    transposeTimes(full(9), full(4)),
  );
  expectSame(lift(sampleAt(samples, 4)), full(4));
});

test('noise-free frequencies are predicted to 1e-9', () => {
  const dataset = simulate('sines', { ...defaultParameters('sines'), hiss: 0 });
  const { r, predicted } = runStudy(
    validation,
    request(dataset, { ...openingChoices(dataset), margin: 0.2 }),
  );
  expectSame(predicted, r, 1e-9);
});

test.for(['highway', 'walkway'])(
  'the simulated %s is predicted with at most half the error of the mean',
  (name) => {
    const asked = request(simulate(name), openingChoices(simulate(name)));
    const { test: error, baseline } = runStudy(validation, asked);
    expect(error.mean).toBeLessThan(baseline.mean / 2);
    const result = fit(asked);
    expect(
      Math.abs(
        predictNew(
          asked,
          result,
          keepSpecimens(simulate(name, { ...defaultParameters(name), seed: 2 }), [18]),
        ).r[0] - result.r[18],
      ),
    ).toBeLessThan(baseline.mean / 2);
  },
);

describe('windows of one recording', () => {
  const files = [
    npy('long.npy', clipOf(1, 6, 130).data, [130, 6]),
    textFile('counts.csv', `count\n${range(130).join('\n')}`),
  ];
  const asked = async (settings) =>
    request(await readDataset(files, { clips: true, window: 20, step: 10 }), {
      by: 'count',
      states: 2,
      ...settings,
    });

  test('take the weighted mean of a value for each frame', async () =>
    expectSame(regressionData(await asked()).r, range(9.5, 120, 10), 1e-10));

  test('are held out in blocks, without the training windows that overlap them', async () => {
    const own = await asked({ folds: 3 });
    const trend = regressionData(own);
    const design = samplingDesignOf(trend, own.settings, trend.r);
    const folds = foldsFor(trend.dataset, own.settings, design);
    expect(folds).toEqual([range(4), range(4, 8), range(8, 12)]);
    expect(trainingRows(design, folds[1])).toEqual([0, 1, 2, 9, 10, 11]);
  });

  test('are shifted, not shuffled', async () => {
    expect(runStudy(permutation, await asked({ permutations: 999 })).tests).toMatchObject([
      { shuffled: 'shifts in time', tried: 11 },
    ]);
  });
});

test('signals are read from tables, and joined by file name', async () => {
  const signal = (name, seed) =>
    textFile(
      name,
      `time,a,b,c\n${range(30)
        .map((k) => [k, ...clipOf(seed + k, 3, 1).data].join())
        .join('\n')}`,
    );
  const dataset = await readDataset(
    [signal('x.csv', 100), signal('y.csv', 200), textFile('hz.csv', 'file,hz\ny.csv,2\nx.csv,1\n')],
    { clips: true },
  );
  expect(dataset).toMatchObject({
    ids: ['x', 'y'],
    rows: 3,
    covariates: [{ values: Float64Array.of(1, 2) }],
  });
});

test.for([
  [
    npy('b.npy', new Uint8Array(20 * 12).fill(1), [20, 4, 3]),
    /b\.npy: it has 3×4 pixels where the others have 4×4/,
  ],
  [npy('b.npy', new Uint8Array(20 * 16).fill(90), [20, 4, 4]), /Clip b is still or blank/],
  [npy('b.npy', Uint8Array.from(range(64)), [4, 4, 4]), /Clip b has 4 frames, and 3 states need at least 5/],
  [textFile('b.mp4', ''), /b\.mp4: video is decoded by the browser/],
])('a bad clip is named, with what to do: %#', async ([bad, message]) => {
  const good = ['a', 'c'].map((name, k) =>
    npy(
      `${name}.npy`,
      Uint8Array.from(clipOf(k, 16, 20).data, (value) => 128 + 30 * value),
      [20, 4, 4],
    ),
  );
  await expect(
    readDataset([...good, bad]).then((dataset) => embed(request(dataset, { states: 3 }), [])),
  ).rejects.toThrow(message);
});

test.for(expected('dynamics'))('$case', { timeout: 600_000 }, async (row, { skip }) => {
  const folder = `data/${row.case.split(',')[0]}`;
  needs(skip, folder);
  const files = readdirSync(pathOf(folder)).map((name) => ({
    name,
    bytes: readFileSync(pathOf(`${folder}/${name}`)),
  }));
  const crowd = folder === 'data/crowd';
  const settings = crowd
    ? { by: 'count', folds: 4, leak: row.case.includes('interleaved') ? 'interleave' : 'overlap' }
    : { by: 'congestion', folds: 'fold' };
  const asked = request(await readDataset(files, crowd ? { window: 60, step: 15 } : {}), settings);
  const { samples } = regressionData(asked);
  expect(samples.count).toBe(row.samples);
  expectRelative(distance(sampleAt(samples, 0), sampleAt(samples, 1)), row.firstTwoDistance);
  expect(fit(asked).sse).toBeLessThan(1.005 * row.sse);
  const { test: error, baseline } = runStudy(validation, asked);
  expectRelative(baseline.mean, row.baselineMae);
  expectRelative(error.mean, row.cvMae, 0.15);
  if (!crowd) expect(error.mean).toBeLessThanOrEqual(0.18);
});
