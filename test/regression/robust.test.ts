import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { requestOf } from '../../src/analysis/settings/request';
import { classification } from '../../src/analysis/studies/classification';
import { runStudy } from '../../src/analysis/studies/study';
import { fromRows, hstack } from '../../src/linalg/matrix';
import { polar } from '../../src/linalg/svd';
import { fitSmallSphere } from '../../src/reduction/spheres';
import { simulate } from '../../src/simulation/builtin';
import { isOutlier } from '../../src/simulation/geodesics';
import { fCritical, fTail } from '../../src/support/distributions';
import { gaussian, seeded } from '../../src/support/random';
import { along, expectRelative, load, request } from '../helpers';

const lineThrough = (coordinates) => polar(fromRows(coordinates.map((value) => [value])));

/** Lines along a slow trend, with noise of the given deviation in each direction. */
function straight(seed, count, deviations) {
  const random = seeded(seed);
  const normal = gaussian(random);
  const r = range(count).map(() => random());
  const points = r.map((t) =>
    lineThrough([
      Math.cos(0.5 * t),
      ...deviations.map((deviation, k) => (k === 0 ? Math.sin(0.5 * t) : 0) + deviation * normal()),
    ]),
  );
  return along(points, r);
}

describe('local minima', () => {
  test.for([
    ['gap', 0.047],
    ['far', 0.075],
  ])('%s.csv reaches SSE %f across its gap', async ([name, sse]) => {
    expect(fit(request(await load(`expected/fits/${name}.csv`), { by: 'r' })).sse).toBeCloseTo(sse, 3);
  });

  test.for([2.5, 4, 5])('two clusters give their speed of %f, whichever way round is shorter', (speed) => {
    const normal = gaussian(seeded(1));
    const r = range(20).map((i) => (i < 10 ? 0 : 0.7) + i / 63);
    const points = r.map((t) =>
      lineThrough([Math.cos(speed * t), Math.sin(speed * t), 0].map((x) => x + 0.03 * normal())),
    );
    expectRelative(fit(request(along(points, r), { by: 'r' })).speed, speed, 0.03);
  });

  test.for(['lines2d', 'lines3d', 'planes3d'])('two %s take the short arc', (name) => {
    for (const seed of range(1, 41)) {
      const { speed, sse } = fit(request(simulate(name, { count: 2, seed }), { by: 'time' }));
      expect(10 * speed).toBeLessThanOrEqual(Math.PI / 2);
      expect(sse).toBeLessThan(1e-20);
    }
  });
});

describe('RANSAC', () => {
  test.for([
    ['planes3d', 0.25],
    ['planes3d', 0.35],
    ['planes3d', 0.4],
    ['planes3d', 0.45],
    ['lines3d', 0.45],
  ])(
    'finds the planted outliers among %s at %f, or says that there is no clear consensus',
    ([name, share]) => {
      const draws = range(1, 21).map((seed) => {
        const dataset = simulate(name, { outliers: share, seed });
        const { outliers, warnings } = fit(request(dataset, { by: 'time', model: 'ransac' }));
        const wrong = dataset.ids.filter((id, i) => outliers.ids.includes(id) !== isOutlier(i, share)).length;
        expect(outliers.threshold).toBeLessThan(Math.PI / 2);
        expect(wrong <= 1 || warnings.some((warning) => warning.includes('no clear consensus'))).toBe(true);
        return wrong;
      });
      expect(draws[0]).toBe(0);
      expect(draws.filter((wrong) => wrong === 0).length).toBeGreaterThanOrEqual(18);
    },
  );

  test('says that there is no clear consensus among scattered lines', () => {
    const { warnings } = fit(request(simulate('lines3d', { noise: 0.6 }), { by: 'time', model: 'ransac' }));
    expect(warnings).toContainEqual(expect.stringContaining('no clear consensus'));
  });

  test('seldom finds an outlier in clean anisotropic noise', () => {
    const flagged = range(100).filter(
      (seed) =>
        fit(request(straight(seed, 30, [0.1, 0.02]), { by: 'r', model: 'ransac' })).outliers.ids.length > 0,
    );
    expect(flagged.length).toBeLessThanOrEqual(3);
  });
});

test.for(['piecewise', 'continuous'])('automatic breaks give a %s curve none on straight data', (model) => {
  for (const seed of range(8))
    expect(fit(request(straight(seed, 30, [0.04, 0.02]), { by: 'r', model })).breaks).toEqual([]);
});

test('the F distribution agrees with its closed forms', () => {
  expectRelative(fTail(3, 2, 10), (1 + (2 * 3) / 10) ** -5, 1e-10);
  expectRelative(fTail(0.2, 1, 1), 1 - (2 / Math.PI) * Math.atan(Math.sqrt(0.2)), 1e-10);
  expectRelative(fCritical(1e-4, 2, 40), 20 * (1e-4 ** (-1 / 20) - 1), 1e-8);
});

test('PNSS takes a small sphere for about 5% of arcs of a great one, and for every arc that bends', () => {
  const shareSmall = (latitude) =>
    range(400).filter((seed) => {
      const normal = gaussian(seeded(seed));
      const points = range(20).map((i) =>
        lineThrough([Math.cos(i / 12), Math.sin(i / 12), latitude + 0.01 * normal()]),
      );
      return fitSmallSphere(hstack(points)).sphere.radius !== Math.PI / 2;
    }).length / 400;
  expect(Math.abs(shareSmall(0) - 0.05)).toBeLessThan(0.025);
  expect(shareSmall(0.3)).toBe(1);
});

test('holding out by the column of the classes is refused', () => {
  const lines = simulate('lines3d');
  const dataset = { ...lines, covariates: [{ name: 'site', text: lines.ids.map((_, i) => 'abc'[i % 3]) }] };
  expect(() =>
    runStudy(classification, requestOf(dataset, 'reduce', { labels: 'site', folds: 'site' })),
  ).toThrow(/Holding out by site holds out each class of site whole/);
});
