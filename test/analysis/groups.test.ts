import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { groupTest, groupTrends } from '../../src/analysis/studies/groups';
import { runStudy } from '../../src/analysis/studies/study';
import { exp } from '../../src/geometry/geodesic';
import { fromRows } from '../../src/linalg/matrix';
import { withNoise } from '../../src/simulation/geodesics';
import { seeded } from '../../src/support/random';
import { along, request } from '../helpers';

/** Two groups of lines that leave the pole at an angle to each other, the second also displaced sideways. */
function twoGroups(seed, angle, noise, shift = 0) {
  const random = seeded(seed);
  const r = range(40).map((i) => (i >> 1) / 19 - 0.5);
  const points = r.map((t, i) => {
    const heading = i % 2 ? angle : 0;
    return withNoise(
      random,
      exp(
        fromRows([[0], [0], [1]]),
        fromRows([[0.6 * t * Math.cos(heading)], [0.6 * t * Math.sin(heading) + (i % 2) * shift], [0]]),
      ),
      noise,
    );
  });
  const dataset = along(points, r);
  return {
    ...dataset,
    covariates: [...dataset.covariates, { name: 'side', text: r.map((_, i) => (i % 2 ? 'b' : 'a')) }],
  };
}

const asked = (dataset, settings) =>
  request(dataset, { by: 'r', groups: 'side', permutations: 99, ...settings });

test('the angle between two groups’ velocities is the planted one', () => {
  const { groups, angles } = runStudy(groupTrends, asked(twoGroups(1, 0.7, 0)));
  expect(groups).toMatchObject(
    ['a', 'b'].map((name) => ({ name, count: 20, speed: expect.closeTo(0.6, 8) })),
  );
  expect(angles[0].angle).toBeCloseTo(0.7, 8);
});

test('the tests tell another velocity from another place', () => {
  expect(runStudy(groupTest, asked(twoGroups(1, 0.7, 0.05)))).toMatchObject({
    curvesP: 0.01,
    velocitiesP: 0.01,
  });
  const { curvesP, velocitiesP } = runStudy(groupTest, asked(twoGroups(1, 0, 0.05, 0.15)));
  expect(curvesP).toBe(0.01);
  expect(velocitiesP).toBeGreaterThan(0.05);
});

// Of 100 trials at a true rate of 5%, more than 10 happen about once in 90 seeds.
test('groups that do not differ seldom seem to', () => {
  const results = range(100).map((seed) =>
    runStudy(groupTest, asked(twoGroups(seed, 0, 0.1), { permutations: 39, seed })),
  );
  for (const key of ['curvesP', 'velocitiesP'])
    expect(results.filter((result) => result[key] <= 0.05).length).toBeLessThanOrEqual(10);
});

test('filters and exclusions choose the samples', () => {
  const dataset = twoGroups(1, 0.7, 0);
  const idsWith = (settings) => fit(request(dataset, { by: 'r', ...settings })).ids;
  expect(
    idsWith({
      where: [
        { column: 'side', values: ['b'] },
        { column: 'r', high: -0.35 },
      ],
      exclude: ['s4'],
    }),
  ).toEqual(['s2', 's6']);
  expect(() => idsWith({ exclude: ['s99'] })).toThrow(/no specimen s99/);
  expect(() => idsWith({ where: [{ column: 'r', low: 5 }] })).toThrow(/No specimen is left with r from 5/);
});
