import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { shapesOf } from '../../src/analysis/describe/shapes';
import { fit } from '../../src/analysis/fitting/fit';
import { reduce } from '../../src/analysis/fitting/reduce';
import { embed, specimensOf } from '../../src/analysis/samples/embedding';
import { openingChoices } from '../../src/analysis/settings/opening';
import { keepSpecimens, numberColumn } from '../../src/datasets/dataset';
import { distance } from '../../src/geometry/angles';
import { sampleAt } from '../../src/geometry/samples';
import { fromRows, plus, scaled, tabulate, toRows } from '../../src/linalg/matrix';
import { times } from '../../src/linalg/products';
import { simulate } from '../../src/simulation/builtin';
import { centred } from '../../src/spaces/landmarks';
import { nearestRotation, procrustes, unitShape } from '../../src/spaces/procrustes';
import { specimenAt } from '../../src/spaces/space';
import { gaussian, seeded } from '../../src/support/random';
import { expectRelative, expectSame, load, needs, request, shapes } from '../helpers';

/** 20 specimens of 9 landmarks in 3D that change with age. `depth` scales the third coordinate, before the noise. */
function cohort({ depth = 1, noise = 0.01 } = {}) {
  const normal = gaussian(seeded(3));
  const [base, change] = [1, 0.1].map((scale) =>
    tabulate(9, 3, (_, axis) => scale * normal() * (axis === 2 ? depth : 1)),
  );
  const ages = range(20);
  const landmarks = ages.map((age) => plus(plus(base, change, age / 10), tabulate(9, 3, normal), noise));
  return { ...shapes(landmarks.map(toRows)), covariates: [numberColumn('age', ages)] };
}

const moved = (dataset, move) => ({
  ...dataset,
  coordinates: shapes(range(dataset.count).map((i) => toRows(move(specimenAt(dataset, i), i)))).coordinates,
});

const scrambled = (dataset) =>
  moved(dataset, (shape, i) =>
    plus(
      scaled(times(shape, nearestRotation(tabulate(3, 3, gaussian(seeded(i))))), 1 + i),
      tabulate(9, 3, () => i),
    ),
  );

const apart = (a, b) => procrustes(unitShape(a), unitShape(b)).direct;

describe('Kendall shapes in 3D', () => {
  const plain = cohort();
  const fitOf = (dataset) => fit(request(dataset, { by: 'age', at: [7] }));

  test('ignore position, size, rotation and the order of the specimens', () => {
    const [first, second] = [plain, keepSpecimens(scrambled(plain), range(20).toReversed())].map(fitOf);
    expect([first.p, first.n, first.complex]).toEqual([1, 27, false]);
    expectRelative(second.sse, first.sse, 1e-9);
    expect(apart(fromRows(first.at[0].points), fromRows(second.at[0].points))).toBeLessThan(1e-7);
  });

  test.for([1, -1])('come back as they went in, never mirrored: sign %i', (sign) => {
    const shape = scaled(specimenAt(plain, 0), sign);
    const alike = moved(plain, () => shape);
    const result = fitOf(alike);
    expectSame(fromRows(result.at[0].points), centred(shape));
    expectSame(shapesOf(request(alike), result.pose).specimenOf('s3'), centred(shape));
  });

  test('tell a specimen from its mirror image', () => {
    const { samples } = embed(request(moved(plain, (shape, i) => (i === 1 ? scaled(shape, -1) : shape))), []);
    expect(distance(sampleAt(samples, 0), sampleAt(samples, 1))).toBeGreaterThan(0.3);
  });

  test('align new specimens to the mean of the reference', () => {
    const { samples, place } = embed(request(plain), []);
    const placed = place(specimensOf(keepSpecimens(scrambled(plain), [4, 11])));
    expect(distance(sampleAt(placed, 1), sampleAt(samples, 11))).toBeLessThan(1e-7);
  });

  test.for(['nested', 'pga'])('reduce by %s', (method) => {
    expect(reduce(request(scrambled(plain), { method, to: 2 })).r2).toBeGreaterThan(0.95);
  });

  test('are within 0.13% of the exact distances between brains', async ({ skip }) => {
    needs(skip, 'data/brains-3d.csv');
    const brains = await load('data/brains-3d.csv');
    const { samples } = embed(request(brains), []);
    for (const i of range(1, brains.count)) {
      const exact = apart(specimenAt(brains, 0), specimenAt(brains, i));
      expectRelative(distance(sampleAt(samples, 0), sampleAt(samples, i)), exact, 0.0013);
    }
  });
});

test('nearly flat 3D landmarks are refused by the affine space, and fitted in Kendall’s', () => {
  const flat = cohort({ depth: 0 });
  expect(() => fit(request(flat, { by: 'age', space: 'affine' }))).toThrow(
    /nearly flat.*Choose the kendall space/,
  );
  expect(fit(request(flat, { by: 'age' })).r2).toBeGreaterThan(0.9);
  expect(fit(request(cohort(), { by: 'age', space: 'affine' })).r2).toBeGreaterThan(0.9);
});

test('by default a pure stretch is a trend', async () => {
  const stretch = await load('expected/fits/stretch.csv');
  expect(fit(request(stretch, { by: 'age' })).r2).toBeCloseTo(0.96, 2);
  expect(openingChoices(stretch).space).toBe('kendall');
});

test('the papers’ demonstrations open in the affine space', async ({ skip }) => {
  expect(openingChoices(simulate('callosum')).space).toBe('affine');
  needs(skip, 'data/corpus-callosum/cc-shapes.zip');
  expect(openingChoices(await load('data/corpus-callosum/cc-shapes.zip')).space).toBe('affine');
});
