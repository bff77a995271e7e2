import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fitSentence } from '../../src/analysis/describe/sentences';
import { fit } from '../../src/analysis/fitting/fit';
import { convergence } from '../../src/analysis/studies/convergence';
import { predictNew } from '../../src/analysis/studies/prediction';
import { runStudy } from '../../src/analysis/studies/study';
import { distance } from '../../src/geometry/angles';
import { constantGeodesic } from '../../src/geometry/geodesic';
import { extrinsicMean } from '../../src/geometry/mean';
import { fromRows } from '../../src/linalg/matrix';
import { curveAt } from '../../src/regression/curves/curve';
import { MODELS } from '../../src/regression/models/models';
import { newton } from '../../src/regression/solvers/newton';
import { defaultParameters, simulate } from '../../src/simulation/builtin';
import { outlineArea } from '../../src/spaces/landmarks';
import { specimenAt } from '../../src/spaces/space';
import { linspace } from '../../src/support/numbers';
import { gaussian, seeded } from '../../src/support/random';
import { along, expectRelative, line, load, needs, noisyGeodesic, request, shapes } from '../helpers';

const fitAngles = (angles, r, settings) => fit(request(along(angles.map(line), r), { by: 'r', ...settings }));

test('lines in the plane regress as their angles do', () => {
  const { speed, sse, r2, curve } = fitAngles([0.1, 0.3, 0.2, 0.4], [20, 40, 60, 80]);
  expectRelative(speed, 0.004, 1e-10);
  expectRelative(sse, 0.018, 1e-10);
  expectRelative(r2, 0.64, 1e-10);
  expect(distance(curveAt(curve, 20), line(0.13))).toBeLessThan(1e-10);
});

test.for([(age) => 1.7e12 + age * 3.15e10, (age) => -age])(
  'the covariate’s scale and direction change nothing, case %#',
  (map) => {
    const { sse, curve } = fitAngles([0.1, 0.3, 0.2, 0.4], [20, 40, 60, 80].map(map));
    expectRelative(sse, 0.018, 1e-10);
    expect(distance(curveAt(curve, map(20)), line(0.13))).toBeLessThan(1e-10);
  },
);

describe('data that wraps round', () => {
  const TURN = (400 * Math.PI) / 180;

  test.for([0, 0.1, 0.3])('lines that turn through 400° with noise %f give that slope', (noise) => {
    const normal = gaussian(seeded(1));
    const r = linspace(0, 1, 80);
    expectRelative(
      fitAngles(
        r.map((t) => TURN * t + noise * normal()),
        r,
      ).speed,
      TURN,
      1e-9 + noise / 10,
    );
  });

  test.for(['lines3d', 'planes3d'])('%s that turn through 400° give that slope, by either solver', (name) => {
    for (const seed of range(6)) {
      const dataset = simulate(name, { ...defaultParameters(name), count: 40, length: TURN, seed });
      expectRelative(
        10 * fit(request(dataset, { by: 'time', solver: seed % 3 ? 'newton' : 'shooting' })).speed,
        TURN,
        0.05,
      );
    }
  });

  test('two distant clusters of ages give the slow trend, not a spin that fits the noise', () => {
    const r = [20, 21, 22, 23, 70, 71, 72, 73];
    for (const seed of range(40)) {
      const normal = gaussian(seeded(seed));
      expect(
        fitAngles(
          r.map((age) => 0.004 * age + 0.45 * normal()),
          r,
        ).speed * 47,
      ).toBeLessThanOrEqual(Math.PI / 2);
    }
  });
});

test.for([0.7, Math.PI / 2])('two samples %f apart give the exact geodesic', (angle) => {
  const { sse, speed } = fitAngles([0, angle], [0, 1]);
  expect(sse).toBeLessThan(1e-24);
  expectRelative(speed, angle, 1e-10);
});

test.for(Object.keys(MODELS))('identical samples give a still %s curve, and no R²', (model) => {
  const result = fitAngles([1, 1, 1 + Math.PI, 1, 1, 1], range(6), {
    model,
    breaks: [2.5],
  });
  expect(result.speed).toBeLessThan(1e-14);
  expect(result.sse).toBeLessThan(1e-28);
  expect(result).toMatchObject({
    r2: null,
    converged: true,
    warnings: [expect.stringMatching(/R² is undefined/)],
  });
});

test('a sample at right angles to the fit is named in a warning', () => {
  const points = [...range(40).map(() => [1, 0, 0]), [0, 1, 0]].map((vector) =>
    fromRows(vector.map((value) => [value])),
  );
  const { warnings } = fit(request(along(points, [...range(40), 20]), { by: 'r' }));
  expect(warnings).toEqual([expect.stringMatching(/may not be unique: s41 lies at nearly 90°/)]);
});

test.for([
  [[0.1], [1], {}, /at least two samples/],
  [[0.1, 0.2], [5, 5], {}, /at least two values of r, and every sample has 5/],
  [
    range(5),
    [1, 2, 3, 4, 4],
    { model: 'piecewise', breaks: [3.5] },
    /piece from 3.5 to 4 holds 1 distinct value/,
  ],
  [range(5), range(5), { model: 'continuous', breaks: [9] }, /break at 9 leaves a piece with no samples/],
  [range(3), range(3), { model: 'piecewise' }, /too few distinct values/],
])('bad input says why, case %#', ([angles, r, settings, message]) => {
  expect(() => fitAngles(angles, r, settings)).toThrow(message);
});

test('a solver that runs out of steps says so, and no trend is claimed', () => {
  const { samples, r } = noisyGeodesic(seeded(1), { n: 5, p: 2, complex: false });
  const { converged } = newton({ samples, t: r, penalty: 0 }, constantGeodesic(extrinsicMean(samples)), 1);
  expect(converged).toBe(false);
  const asked = request(simulate('lines3d'), { by: 'time' });
  expect(fitSentence(asked, { ...fit(asked), converged })).toMatch(/did not converge/);
});

test.for(['lines2d', 'lines3d', 'planes3d', 'planes10d'])(
  'RANSAC recovers the geodesic of %s under 30%% outliers, where least squares does not',
  (name) => {
    const dataset = simulate(name, { ...defaultParameters(name), count: 60, noise: 0.05, outliers: 0.3 });
    const error = ({ curve }) =>
      Math.max(...[0, 5, 10].map((r) => distance(curveAt(curve, r), curveAt(dataset.truth, r))));
    const robust = fit(request(dataset, { by: 'time', model: 'ransac' }));
    expect(error(robust)).toBeLessThan(0.05);
    expect(error(fit(request(dataset, { by: 'time' })))).toBeGreaterThan(0.2);
    const planted = dataset.ids.filter(
      (_, i) => distance(specimenAt(dataset, i), curveAt(dataset.truth, robust.r[i])) > 0.5,
    );
    expect(planted).toHaveLength(18);
    expect(robust.outliers.ids).toEqual(expect.arrayContaining(planted));
    expect(robust.outliers.ids.length).toBeLessThanOrEqual(20);
  },
);

test.for(['lines2d', 'lines3d', 'planes3d'])(
  'RANSAC works on %s as the app first has it, over many draws',
  (name) => {
    const found = (outliers) =>
      linspace(1, 40, 40).map((seed) => {
        const dataset = simulate(name, { ...defaultParameters(name), outliers, seed });
        return fit(request(dataset, { by: 'time', model: 'ransac' })).outliers.ids.length;
      });
    const planted = Math.floor(0.3 * defaultParameters(name).count + 1e-9);
    expect(found(0.3).filter((count) => Math.abs(count - planted) <= 1).length).toBeGreaterThanOrEqual(32);
    expect(found(0).filter((count) => count <= 1).length).toBeGreaterThanOrEqual(32);
  },
);

test('cross-validation puts a break at a planted corner, and says when none helps', () => {
  const normal = gaussian(seeded(1));
  const r = linspace(0, 10, 60);
  const fitOf = (angleAt) =>
    fitAngles(
      r.map((t) => angleAt(t) + 0.02 * normal()),
      r,
      { model: 'continuous' },
    );
  expect(
    fitOf((t) => 0.2 * Math.min(t, 3.3)).curve.pieces.some(({ from }) => Math.abs(from - 3.3) < 0.5),
  ).toBe(true);
  expect(
    fitAngles(
      r.map((t, i) => 0.1 * t + (i % 2 ? 0.05 : -0.05)),
      r,
      { model: 'piecewise' },
    ).warnings,
  ).toEqual([expect.stringMatching(/no break predicted clearly better/)]);
});

test('both solvers descend from one start to one energy, Newton in fewer steps', () => {
  const [fast, slow] = runStudy(convergence, request(simulate('lines3d'), { by: 'time' })).map(({ steps }) =>
    steps.map(({ energy }) => energy),
  );
  expectRelative(fast[0], slow[0], 1e-12);
  expectRelative(fast.at(-1), slow.at(-1));
  expect(slow).toEqual(slow.toSorted((a, b) => b - a));
  expect(fast.length).toBeLessThan(slow.length);
});

test('a synthesized shape has the shape age it was made for, and extrapolation is marked', () => {
  const asked = request(simulate('callosum'), { by: 'age', at: [47, 100], margin: 0.5 });
  const { at, warnings, ...fitted } = fit(asked);
  const { r, distance: away } = predictNew(asked, fitted, shapes(at.map(({ points }) => points)));
  expect([...r]).toEqual([expect.closeTo(47, 7), expect.closeTo(100, 7)]);
  expect(Math.max(...away)).toBeLessThan(1e-7);
  expect(at.map(({ extrapolated }) => extrapolated)).toEqual([false, true]);
  expect(warnings).toEqual([expect.stringMatching(/Extrapolated at 100/)]);
});

const thinning = ({ at }) => outlineArea(fromRows(at[1].points)) / outlineArea(fromRows(at[0].points));

test('the real callosum thins to 0.70 of its area at a common affine size', async ({ skip }) => {
  needs(skip, 'data/corpus-callosum');
  const dataset = await load('data/corpus-callosum/cc-shapes.zip');
  expect(thinning(fit(request(dataset, { by: 'age', space: 'affine', at: [19, 90] })))).toBeCloseTo(0.7, 2);
});

test('the simulated cohort has an R² and a thinning like the real one’s', () => {
  const result = fit(request(simulate('callosum'), { by: 'age', space: 'affine', at: [19, 90] }));
  expect(Math.abs(result.r2 - 0.2)).toBeLessThan(0.04);
  expect(Math.abs(thinning(result) - 0.7)).toBeLessThan(0.06);
});
