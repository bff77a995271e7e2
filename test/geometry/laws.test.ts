import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance, principalAngles, projectionDistance, squaredDistance } from '../../src/geometry/angles';
import { exp, geodesic, log, pointAt, transport, velocityAt } from '../../src/geometry/geodesic';
import { fromModes, toModes } from '../../src/geometry/jacobi';
import { frechetMean } from '../../src/geometry/mean';
import { squaredDistancesTo } from '../../src/geometry/overlap';
import { randomPoint, randomTangent } from '../../src/geometry/random';
import { mapSamples } from '../../src/geometry/samples';
import { identity, inner, norm, plus, scaled } from '../../src/linalg/matrix';
import { times, transposeTimes } from '../../src/linalg/products';
import { fitGeodesic } from '../../src/regression/models/geodesic';
import { observations } from '../../src/regression/models/model';
import { seeded } from '../../src/support/random';
import {
  expectRelative,
  expectSame,
  GRASSMANNIANS,
  noisyGeodesic,
  rebased,
  rebasedAndReversed,
} from '../helpers';

describe.for(GRASSMANNIANS)('G($p,$n), complex $complex', (space) => {
  const law = (name, check) =>
    test(name, () => {
      const property = fc.property(fc.nat(), (seed) => {
        const random = seeded(seed);
        const [x, y, z] = [0, 1, 2].map(() => randomPoint(random, space.n, space.p, space.complex));
        check({ random, x, y, z });
      });
      fc.assert(property, { seed: 1, numRuns: 25 });
    });

  law('exp undoes log, whose length is the distance', ({ x, y }) => {
    expect(distance(exp(x, log(x, y)), y)).toBeLessThan(1e-12);
    expect(norm(log(x, y))).toBeCloseTo(distance(x, y), 12);
  });

  law('log undoes a short exp, which stays orthonormal', ({ random, x }) => {
    const v = randomTangent(random, x, 1.5 * random());
    expectSame(log(x, exp(x, v)), v);
    expectSame(transposeTimes(exp(x, v), exp(x, v)), identity(x.cols), 1e-13);
  });

  law('both distances are metrics, and the projection is the shorter', ({ x, y, z }) => {
    for (const d of [distance, projectionDistance]) {
      expect(d(x, y)).toBeCloseTo(d(y, x), 12);
      expect(d(x, z)).toBeLessThanOrEqual(d(x, y) + d(y, z) + 1e-12);
    }
    expect(projectionDistance(x, y)).toBeLessThanOrEqual(distance(x, y));
  });

  law('transport keeps inner products, ends tangent and comes back', ({ random, x }) => {
    const [v, a, b] = [2, 1, 1].map((length) => randomTangent(random, x, length));
    const path = geodesic(x, v);
    const [movedA, movedB] = [a, b].map((tangent) => transport(x, v, tangent));
    expect(inner(movedA, movedB)).toBeCloseTo(inner(a, b), 12);
    expect(norm(movedA)).toBeCloseTo(1, 12);
    expect(norm(transposeTimes(pointAt(path, 1), movedA))).toBeLessThan(1e-12);
    expectSame(transport(pointAt(path, 1), scaled(velocityAt(path, 1), -1), movedA), a);
  });

  law('the curvature modes of a tangent add up to it', ({ random, x }) => {
    const path = geodesic(x, randomTangent(random, x, 1));
    const tangent = randomTangent(random, x, 1);
    expectSame(fromModes(path, toModes(path, tangent)), tangent);
  });

  law('angles and logs do not depend on a basis', ({ random, x, y }) => {
    const other = rebased(random, x);
    expect(distance(x, other)).toBeLessThan(1e-14);
    expect(norm(log(x, other))).toBeLessThan(1e-14);
    expectSame(principalAngles(other, rebased(random, y)), principalAngles(x, y));
    expectSame(log(other, rebased(random, y)), times(log(x, y), transposeTimes(x, other)), 1e-9);
  });

  law('distances from overlaps agree with exact ones', ({ random, x }) => {
    const { samples } = noisyGeodesic(random, space);
    expectSame(
      squaredDistancesTo(samples, x),
      mapSamples(samples, (y) => squaredDistance(x, y)),
    );
  });

  law('the logs at the mean cancel, whatever the bases and order', ({ random }) => {
    const { samples } = noisyGeodesic(random, space, { noise: 0.3 });
    const mean = frechetMean(samples);
    expect(norm(mapSamples(samples, (y) => log(mean, y)).reduce((a, b) => plus(a, b)))).toBeLessThan(1e-9);
    expect(distance(mean, frechetMean(rebasedAndReversed(random, samples)))).toBeLessThan(1e-10);
  });

  law('the fitted geodesic does not depend on bases or order', ({ random }) => {
    const { samples, r } = noisyGeodesic(random, space, { noise: 0.3, length: 3 * random() });
    const fit = (points, covariate) =>
      fitGeodesic({ ...observations(points, []), r: covariate }, { solver: 'newton' }, { penalty: 0 });
    const [first, second] = [fit(samples, r), fit(rebasedAndReversed(random, samples), r.toReversed())];
    expect(first.converged).toBe(true);
    expectRelative(second.cost, first.cost, 1e-10);
    expect(distance(first.curve.pieces[0].path.y, second.curve.pieces[0].path.y)).toBeLessThan(1e-6);
  });
});
