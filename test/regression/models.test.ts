import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/geometry/angles';
import { geodesic, pointAt, stepGeodesic } from '../../src/geometry/geodesic';
import { randomPoint, randomTangent } from '../../src/geometry/random';
import { samplesOf } from '../../src/geometry/samples';
import { scaled, hstack, blockSize } from '../../src/linalg/matrix';
import { curveAt } from '../../src/regression/curves/curve';
import { sliceAlong } from '../../src/regression/curves/fitted';
import { predict } from '../../src/regression/curves/predict';
import { unwarped, warped, warpSlopes } from '../../src/regression/curves/warp';
import { evaluateChain, pieceProblems, stepChain } from '../../src/regression/models/continuous';
import { observations } from '../../src/regression/models/model';
import { MODELS } from '../../src/regression/models/models';
import { spansOf } from '../../src/regression/models/piecewise';
import { energyAndGradient } from '../../src/regression/solvers/newton';
import { energyOf } from '../../src/regression/solvers/problem';
import { adjointGradient } from '../../src/regression/solvers/shooting';
import { linspace } from '../../src/support/numbers';
import { seeded } from '../../src/support/random';
import {
  expectRelative,
  expectSame,
  expectSlope,
  GRASSMANNIANS,
  noisyGeodesic,
  rebasedAndReversed,
} from '../helpers';

function fitWith(model, samples, r, { penalty = 0, ...settings } = {}) {
  const fit = MODELS[model].fit(
    observations(samples, [{ name: 'r', values: Float64Array.from(r) }]),
    { solver: 'newton', breaks: [0.5], ...settings },
    { penalty, seed: 1 },
  );
  return { ...fit, curve: sliceAlong(fit.model, 'r') };
}

describe.for(GRASSMANNIANS)('G($p,$n), complex $complex', (space) => {
  const { samples, r, path } = noisyGeodesic(seeded(1), space, { count: 24 });

  test('the Jacobi and adjoint gradients agree with finite differences', () => {
    const random = seeded(2);
    const problem = { samples, t: r, penalty: 0.3 };
    const at = stepGeodesic(path, randomTangent(random, path.y, 0.2), randomTangent(random, path.y, 0.3));
    const [dy, dv] = [randomTangent(random, at.y, 1), randomTangent(random, at.y, 1)];
    const valueAt = (h) =>
      blockSize(at.y) * energyOf(problem, stepGeodesic(at, scaled(dy, h), scaled(dv, h)));
    expectSlope(energyAndGradient(problem, at).gradient, hstack([dy, dv]).data, valueAt);
    expectSlope(adjointGradient(problem, at).data, hstack([dy, dv]).data, valueAt);
  });

  test('the gradient of joined pieces agrees with finite differences', () => {
    const random = seeded(3);
    const problems = pieceProblems({ samples, r }, spansOf(r, [0.3, 0.7]), 0.2);
    const paths = [geodesic(path.y, scaled(path.v, 0.3))];
    while (paths.length < 3) {
      const knot = pointAt(paths.at(-1), 1);
      paths.push(geodesic(knot, randomTangent(random, knot, 0.4)));
    }
    const direction = hstack(range(4).map(() => randomTangent(random, path.y, 1)));
    const valueAt = (h) => evaluateChain(problems, stepChain(paths, scaled(direction, h).data)).value;
    expectSlope(evaluateChain(problems, paths).gradient, direction.data, valueAt);
  });

  test.for([0, 2])('shooting reaches Newton’s energy, with penalty %i', (penalty) => {
    const shot = fitWith('geodesic', samples, r, { solver: 'shooting', penalty });
    expect(shot.converged).toBe(true);
    expectRelative(shot.cost, fitWith('geodesic', samples, r, { penalty }).cost);
  });

  test.for(Object.keys(MODELS))('%s does not depend on bases or order', (model) => {
    const first = fitWith(model, samples, r);
    const second = fitWith(model, rebasedAndReversed(seeded(4), samples), r.toReversed());
    expect(first.converged).toBe(true);
    expectRelative(second.cost, first.cost, 1e-8);
    for (const t of [0, 0.4, 1])
      expect(distance(curveAt(first.curve, t), curveAt(second.curve, t))).toBeLessThan(1e-4);
  });

  test.for(Object.keys(MODELS))('%s predicts the covariate of its own points, within the margin', (model) => {
    const { curve } = fitWith(model, samples, r);
    const values = [-0.1, 0, 0.21, 0.83, 1.1];
    const points = samplesOf(values.map((value) => curveAt(curve, value)));
    expectSame(predict(curve, points, 0.2).r, values, 1e-9);
    expectSame(predict(curve, points).r, [0, 0, 0.21, 0.83, 1], 1e-9);
  });

  test('continuous pieces recover a corner, and meet', () => {
    const random = seeded(5);
    const start = randomPoint(random, space.n, space.p, space.complex);
    const before = geodesic(start, randomTangent(random, start, 1.8));
    const after = geodesic(pointAt(before, 1), randomTangent(random, pointAt(before, 1), 0.7));
    const times = linspace(0, 2, 30);
    const corner = samplesOf(times.map((t) => (t < 1 ? pointAt(before, t) : pointAt(after, t - 1))));
    const { curve, cost } = fitWith('continuous', corner, times, { breaks: [1] });
    expect(cost).toBeLessThan(1e-12);
    expect(distance(pointAt(curve.pieces[0].path, 1), curve.pieces[1].path.y)).toBeLessThan(1e-10);
  });

  test('a planted warp is recovered', () => {
    const warp = { steepness: 9, centre: 0.3 };
    const fitted = fitWith('warped', samplesOf(Array.from(r, (t) => pointAt(path, warped(warp, t)))), r).curve
      .pieces[0].warp;
    expectRelative(fitted.steepness, warp.steepness, 1e-4);
    expectRelative(fitted.centre, warp.centre, 1e-4);
  });
});

test.for([
  { steepness: 0.2, centre: 0.5 },
  { steepness: 8, centre: 0.3 },
  { steepness: 20, centre: 1.4 },
])('the warp %j is the rescaled logistic, with its inverse and slopes', (warp) => {
  const { steepness: k, centre: c } = warp;
  const logistic = (t) => 1 / (1 + Math.exp(-k * (t - c)));
  expectRelative(warped(warp, 0.8), (logistic(0.8) - logistic(0)) / (logistic(1) - logistic(0)), 1e-10);
  expectRelative(unwarped(warp, warped(warp, 0.8)), 0.8, 1e-10);
  expectSlope(warpSlopes(warp, 0.8), [1, 0.5], (h) =>
    warped({ steepness: k * Math.exp(h), centre: c + h / 2 }, 0.8),
  );
});
