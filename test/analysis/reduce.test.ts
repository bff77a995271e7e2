import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { reduce } from '../../src/analysis/fitting/reduce';
import { checkedRequest } from '../../src/analysis/settings/request';
import { classification } from '../../src/analysis/studies/classification';
import { sequence } from '../../src/analysis/studies/sequence';
import { runStudy } from '../../src/analysis/studies/study';
import { fromRows } from '../../src/linalg/matrix';
import { simulate } from '../../src/simulation/builtin';
import { basesDataset } from '../../src/simulation/geodesics';
import { gaussian, seeded } from '../../src/support/random';
import { expectRelative, request, shapes } from '../helpers';

const labelled = (dataset, labels) => ({
  ...dataset,
  covariates: [{ name: 'class', text: labels.map(String) }],
});
const lines = (vectors) =>
  basesDataset(
    'test',
    vectors.map((vector) => fromRows(vector.map((value) => [value]))),
  );
const accuracy = (dataset, settings) =>
  runStudy(classification, request(dataset, { labels: 'class', folds: 5, ...settings })).accuracy;

describe.for(['nested', 'pga'])('supervised %s', (method) => {
  test('scores near chance on random labels, because it is refitted in each fold', () => {
    const scores = range(8).map((seed) => {
      const normal = gaussian(seeded(seed));
      const dataset = lines(range(40).map(() => [1, ...range(50).map(() => 0.05 * normal())]));
      return accuracy(
        labelled(
          dataset,
          range(40).map((i) => i % 2),
        ),
        { method, to: 3, supervised: true },
      );
    });
    expect(Math.abs(scores.reduce((a, b) => a + b) / scores.length - 0.5)).toBeLessThan(0.08);
  });

  test('finds a faint class direction under larger noise', () => {
    const normal = gaussian(seeded(1));
    const labels = range(1200).map((i) => i % 2);
    const dataset = labelled(
      lines(
        labels.map((label) => [
          1,
          ...range(4).map(() => 0.12 * normal()),
          (label ? 0.05 : -0.05) + 0.01 * normal(),
        ]),
      ),
      labels,
    );
    expect(accuracy(dataset, { method, to: 2 })).toBeLessThan(0.65);
    expect(accuracy(dataset, { method, to: 2, supervised: true })).toBeGreaterThan(0.9);
  });
});

test('PNSS recovers a planted small circle that PGA cannot', () => {
  const random = seeded(1);
  const normal = gaussian(random);
  // Two perpendicular deformations of a hexagon, each of a frequency of its own, so that no phase joins them.
  const wave = (frequency, k) => [
    Math.cos((frequency * k * Math.PI) / 3),
    Math.sin((frequency * k * Math.PI) / 3),
  ];
  const dataset = shapes(
    range(60).map(() => {
      const turn = 2 * Math.PI * random();
      return range(6).map((k) =>
        [0, 1].map(
          (axis) =>
            wave(1, k)[axis] +
            0.3 * (Math.cos(turn) * wave(2, k)[axis] + Math.sin(turn) * wave(3, k)[axis]) +
            0.002 * normal(),
        ),
      );
    }),
  );
  const r2 = (method) => reduce(request(dataset, { space: 'kendall', method, to: 2 })).r2;
  expect(r2('pnss')).toBeGreaterThan(0.99);
  expect(r2('pga')).toBeLessThan(0.65);
});

test('R² rises along the sequence, and equals the single reduction’s', () => {
  const asked = request(simulate('callosum'), { space: 'kendall', to: 3 });
  const rows = runStudy(sequence, asked);
  expect(new Set(rows.map(({ method }) => method))).toEqual(new Set(['Nested Grassmann', 'PGA', 'PNSS']));
  const nested = rows.filter(({ method }) => method === 'Nested Grassmann').map(({ r2 }) => r2);
  expect(nested).toEqual(nested.toSorted((a, b) => a - b));
  expectRelative(nested[1], reduce(asked).r2, 1e-12);
});

test('a reduction feeds a regression, whose shapes come back whole', () => {
  const cohort = simulate('callosum');
  const fitted = (settings) => fit(request(cohort, { by: 'age', at: [50], ...settings }));
  expect(fitted({ to: 3 }).sse).toBeGreaterThan(fitted({}).sse * 1.001);
  expectRelative(fitted({ to: 40 }).sse, fitted({}).sse);
  expect(fitted({ to: 3 }).at[0].points).toHaveLength(64);
});

test('identical samples have no R², and no NaN', () => {
  for (const settings of [{}, { offset: true }, { method: 'pga' }]) {
    const { r2, varianceRatio, loss, warnings } = reduce(
      request(
        lines([
          [1, 2, 3],
          [1, 2, 3],
          [-1, -2, -3],
        ]),
        { to: 2, ...settings },
      ),
    );
    expect([r2, varianceRatio]).toEqual([null, null]);
    expect(loss).toBeLessThan(1e-28);
    expect(warnings[0]).toMatch(/R² is undefined/);
  }
});

describe('bad input says which and why', () => {
  const axes = lines([
    [1, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  test.for([
    [axes, { to: 3 }, /m from 2 to 2, not 3/],
    [axes, { to: 1 }, /m from 2 to 2, not 1/],
    [simulate('lines2d'), { to: 2 }, /G\(1,2\) cannot be reduced/],
    [axes, { to: 2 }, /Specimen s5 has a direction perpendicular/],
    [axes, { to: 2, offset: true }, /Specimen s5 has a direction perpendicular/],
    [axes, { to: 2, method: 'pnss' }, /PNSS nests spheres of Kendall shapes/],
    [
      labelled(axes, ['a', 'a', 'b', 'b', 'c']),
      { to: 2, supervised: true, labels: 'class' },
      /class c has one member/,
    ],
    [axes, { to: 2, supervised: true }, /supervised does not apply here: it is for --labels/],
    [axes, { to: 2, method: 'pga', offset: true }, /offset does not apply here: it is for --method nested/],
  ])('case %#', ([dataset, settings, message]) =>
    expect(() => reduce(checkedRequest(dataset, 'reduce', settings))).toThrow(message),
  );
});
