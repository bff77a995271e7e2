import { range } from 'd3-array';
import { dump } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { designed } from '../../bench/subjects';
import { previewOf } from '../../src/analysis/preview/preview';
import { readFiles } from '../../src/formats/read';
import { datasetOf, fit, readDataset } from '../../src/library';
import { toRows } from '../../src/linalg/matrix';
import { rotatedTo, unitShape } from '../../src/spaces/procrustes';
import { specimenAt } from '../../src/spaces/space';
import { seeded } from '../../src/support/random';
import { load, needs, textFile } from '../helpers';

const cohort = designed(seeded(1), { name: 'q', levels: 30, each: 1, share: 0 });
const specimens = range(30).map((i) => specimenAt(cohort, i));
const SHAPES = specimens.map(toRows);
const AGES = range(30).map((i) => 20 + 2 * i);

const table = (shapes, ages = AGES) => [
  textFile(
    'shapes.csv',
    [
      ['id', 'age', ...range(1, 9).flatMap((k) => [`x${k}`, `y${k}`])],
      ...shapes.map((shape, i) => [`s${i}`, ages[i], ...shape.flat()]),
    ].join('\n'),
  ),
];

describe('exact copies', () => {
  const files = table(SHAPES.with(7, SHAPES[2]).with(9, SHAPES[2]).with(20, SHAPES[4]));

  test('are named with their originals', async () => {
    const { findings, request } = await previewOf(readFiles(files, {}), {});
    expect(findings).toMatchObject([
      { kind: 'duplicates', details: ['s7 repeats s2', 's9 repeats s2', 's20 repeats s4'] },
    ]);
    expect(request.dataset.warnings).toEqual([
      expect.stringMatching(/^3 specimens .*s9 repeats s2 and 1 more/),
    ]);
  });

  test('can be dropped', async () => {
    const { ids, warnings } = await readDataset(files, { duplicates: 'drop' });
    expect([ids.length, ids.includes('s2'), ids.includes('s7'), warnings]).toEqual([27, true, false, []]);
  });

  test('are not specimens that differ in one digit', async () => {
    const near = SHAPES[2].with(3, [SHAPES[2][3][0] + 1e-9, SHAPES[2][3][1]]);
    expect((await readDataset(table(SHAPES.with(7, near)))).warnings).toEqual([]);
  });
});

describe('among clips', () => {
  const clip = (name, valueAt) => ({
    name: `${name}.npy`,
    bytes: new Uint8Array(
      dump(
        Uint8Array.from(range(20 * 16), (k) => valueAt(Math.floor(k / 16), k % 16)),
        [20, 4, 4],
      ),
    ),
  });
  const moving = (speed) => (t, pixel) => 128 + 100 * Math.sin(speed * t + pixel);
  const files = [
    ...[1, 2].map((speed) => clip(`moving ${speed}`, moving(speed))),
    clip('second take', moving(2)),
    clip('mask', (t, pixel) => +(pixel === t)),
    clip('parked', (t, pixel) => 16 * pixel + (t % 2)),
    clip('blank', () => 0),
  ];

  test('still ones and copies are offered to be left out', async () => {
    const { findings } = await previewOf(readFiles(files, {}), {});
    expect(findings).toMatchObject([
      { kind: 'still', ids: ['blank', 'parked'] },
      { kind: 'duplicates', ids: ['second take'] },
    ]);
    const { ids, clips } = await readDataset(files, { still: 'drop', duplicates: 'drop' });
    expect([ids, clips.spans.length]).toEqual([['mask', 'moving 1', 'moving 2'], 3]);
  });
});

describe('sizes', () => {
  const fitted = specimens.map((shape) => toRows(rotatedTo(unitShape(shape), unitShape(specimens[0]))));
  const times = (shapes, factorOf) =>
    shapes.map((shape, i) => shape.map((point) => point.map((x) => x * factorOf(i))));
  const bookstein = SHAPES.map((shape) => shape.with(0, [0, 0]).with(1, [1, 0]));

  test.for([
    ['a Procrustes fit', fitted],
    ['a full Procrustes fit', times(fitted, (i) => Math.cos(i / 100))],
    ['a fit at another size', times(fitted, () => 250)],
    ['Bookstein’s coordinates', bookstein],
  ])('mean nothing after %s', async ([, shapes]) => {
    const dataset = await readDataset(table(shapes));
    expect(() => fit(dataset, { by: 'centroid size' })).toThrow(/already aligned/);
    expect(datasetOf({ kind: 'landmarks', specimens: shapes }).sizeless).toBe(dataset.sizeless);
  });

  test.for([
    ['raw coordinates', SHAPES],
    ['an alignment that keeps them', times(fitted, (i) => 40 + i / 10)],
  ])('mean something in %s', async ([, shapes]) =>
    expect((await readDataset(table(shapes))).sizeless).toBeUndefined(),
  );

  test('of the real pupfish are refused, and those of the rats are not', async ({ skip }) => {
    needs(skip, 'data/geomorph/pupfish.csv');
    const pupfish = await load('data/geomorph/pupfish.csv');
    expect(() => fit(pupfish, { by: 'log-centroid-size' })).toThrow(/already aligned and scaled/);
    expect((await load('data/rats.csv')).sizeless).toBeUndefined();
  });
});

describe('a value that would dominate the fit', () => {
  const warningsOf = async (ages, options = {}) =>
    fit(await readDataset(table(SHAPES, ages)), { by: 'age', ...options }).warnings.filter((warning) =>
      warning.includes('dominate'),
    );

  test('is named, until it is left out', async () => {
    expect(await warningsOf(AGES.with(29, 780))).toEqual([
      expect.stringMatching(/780 for s29 would dominate the fit: the others run from 20 to 76/),
    ]);
    expect(await warningsOf(AGES.with(29, 780), { exclude: ['s29'] })).toEqual([]);
  });

  test('is not hidden by a second', async () =>
    expect(await warningsOf(AGES.with(29, 780).with(3, -260))).toEqual([
      expect.stringMatching(/780 for s29 and -260 for s3/),
    ]));

  test('is not the tail of a skewed covariate', async () =>
    expect(await warningsOf(range(30).map((i) => 1.3 ** i))).toEqual([]));
});
