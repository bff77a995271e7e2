import { describe, expect, test } from 'vitest';
import { reduce } from '../../src/analysis/fitting/reduce';
import { classification } from '../../src/analysis/studies/classification';
import { runStudy } from '../../src/analysis/studies/study';
import { expected, expectRelative, load, needs, request } from '../helpers';

async function reduced(skip, { file, space, m }, settings) {
  needs(skip, file);
  const result = reduce(request(await load(file), { space, to: m, ...settings }));
  // The offset's loss jumps where a sample's nearest basis flips, and its descent may end at such a jump.
  if (!settings.offset) expect(result.reduction.converged).toBe(true);
  return result;
}

describe.for(expected('reduction'))('$file, $space, m = $m', (row) => {
  test('nested, closed form', async ({ skip }) => {
    const { loss, r2, varianceRatio } = await reduced(skip, row, {});
    expect(loss).toBeCloseTo(row.nested.loss, 10);
    expectRelative(r2, row.nested.r2);
    expectRelative(varianceRatio, row.nested.varianceRatio);
  });

  test('nested, geodesic distance', async ({ skip }) => {
    const { loss } = await reduced(skip, row, { distance: 'geodesic' });
    expect(loss).toBeLessThanOrEqual(row.nestedGeodesicLossAtMost * (1 + 1e-9));
  });

  test('PGA', async ({ skip }) => {
    const { r2, varianceRatio } = await reduced(skip, row, { method: 'pga' });
    expectRelative(r2, row.pga.r2);
    expectRelative(varianceRatio, row.pga.varianceRatio);
  });
});

test.for(expected('offset'))('the offset on $file, $space', async (row, { skip }) => {
  expectRelative((await reduced(skip, row, {})).r2, row.r2);
  expect((await reduced(skip, row, { offset: true })).r2).toBeGreaterThan(row.r2WithOffset - 0.01);
});

test.for([
  [3, 33.12, 16.36],
  [4, 50.49, 29.41],
  [5, 59.98, 40.81],
  [6, 67.85, 50.63],
  [7, 73.77, 59.29],
])('the poster’s Table 1 reproduces to 2.5 points at m = %i', async ([m, nested, pga], { skip }) => {
  const row = { file: 'expected/poster-table-1.csv', space: 'subspace', m };
  expect(Math.abs(100 * (await reduced(skip, row, {})).varianceRatio - nested)).toBeLessThan(2.5);
  expect(Math.abs(100 * (await reduced(skip, row, { method: 'pga' })).varianceRatio - pga)).toBeLessThan(2.5);
});

test.for([
  ['kendall', 0.7425],
  ['affine', 0.6946],
])('the nearest neighbour classifies ape skulls in the %s space', async ([space, accuracy], { skip }) => {
  needs(skip, 'data/apes.csv');
  const asked = request(await load('data/apes.csv'), { space, labels: 'group', folds: 'loo' });
  expect(runStudy(classification, asked).accuracy).toBeCloseTo(accuracy, 4);
});
