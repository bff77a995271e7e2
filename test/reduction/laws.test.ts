import fc from 'fast-check';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { distance } from '../../src/geometry/angles';
import { randomPoint, randomTangent } from '../../src/geometry/random';
import { sampleAt, samplesOf } from '../../src/geometry/samples';
import { plus, hstack } from '../../src/linalg/matrix';
import { times } from '../../src/linalg/products';
import { polar } from '../../src/linalg/svd';
import { geodesicLoss } from '../../src/reduction/losses';
import { measureReduction, projectAll, reconstructAll, reduceSamples } from '../../src/reduction/methods';
import { findModes, pointIn, scoresIn } from '../../src/reduction/modes';
import { offsetLoss } from '../../src/reduction/offset';
import { subsphereLoss } from '../../src/reduction/spheres';
import { affinities, supervisedLoss } from '../../src/reduction/supervised';
import { withNoise } from '../../src/simulation/geodesics';
import { seeded } from '../../src/support/random';
import { expectSame, expectSlope, rebasedAndReversed } from '../helpers';

const COUNT = 14;
const classes = range(COUNT).map((i) => i % 2);

function cloud(random, { n, p, complex }, noise = 0.6) {
  const centre = randomPoint(random, n, p, complex);
  return { centre, samples: samplesOf(range(COUNT).map(() => withNoise(random, centre, noise))) };
}

describe.for([
  { n: 5, p: 1, complex: false },
  { n: 6, p: 2, complex: false },
  { n: 5, p: 3, complex: false },
  { n: 20, p: 1, complex: true },
  { n: 5, p: 2, complex: true },
])('G($p,$n), complex $complex', (space) => {
  const m = space.p + 1;

  describe('gradients agree with finite differences', () => {
    const random = seeded(3);
    const { centre, samples } = cloud(random, space);
    const a = polar(
      plus(
        hstack([centre, randomPoint(random, space.n, 1, space.complex)]),
        randomPoint(random, space.n, m, space.complex),
        0.3,
      ),
    );
    const c = withNoise(random, centre, 0.3);
    const [da, dc] = [randomTangent(random, a, 1), randomTangent(random, c, 1)];
    const check = (loss, direction = da) => {
      const at = (h) => loss(polar(plus(a, da, h)), polar(plus(c, dc, h)));
      expectSlope(at(0).gradient, direction.data, (h) => at(h).value);
    };

    test('geodesic distance', () => check((moved) => geodesicLoss(samples, moved)));
    test.for(['projection', 'geodesic'])('offset, %s', (name) =>
      check((movedA, movedC) => offsetLoss(samples, centre, name, movedA, movedC), hstack([da, dc])),
    );
    test.for(['projection', 'geodesic'])('supervised, %s', (name) =>
      check((moved) => supervisedLoss(samples, affinities(samples, classes), name, moved)),
    );
  });

  describe.for([
    ['nested', {}],
    ['nested', { distance: 'geodesic' }],
    ['nested', { offset: true }],
    ['nested', { offset: true, distance: 'geodesic' }],
    ['nested', { classes }],
    ['pga', {}],
    ['pga', { classes }],
    ...(space.complex && space.p === 1 ? [['pnss', {}]] : []),
  ])('%s %j', ([method, variant]) => {
    const options = { m, distance: 'projection', offset: false, ...variant };

    test('no result depends on bases, signs or order', () => {
      const property = fc.property(fc.nat(), (seed) => {
        const random = seeded(seed);
        const { samples } = cloud(random, space);
        const other = rebasedAndReversed(random, samples);
        const first = measureReduction(reduceSamples(samples, { method, ...options }), samples, []);
        const second = measureReduction(
          reduceSamples(other, { method, ...options, classes: options.classes?.toReversed() }),
          other,
          [],
        );
        expectSame(second.squares.toReversed(), first.squares, 1e-6);
        expect(second.r2).toBeCloseTo(first.r2, 6);
        expect(second.varianceRatio).toBeCloseTo(first.varianceRatio, 6);
      });
      fc.assert(property, { seed: 1, numRuns: 4 });
    });

    test('a new sample’s reconstruction reconstructs as itself', () => {
      const random = seeded(2);
      const { centre, samples } = cloud(random, space, 0.3);
      const reduction = reduceSamples(samples, { method, ...options });
      const roundTrip = (points) => reconstructAll(reduction, projectAll(reduction, points, ['new']));
      const once = roundTrip(samplesOf([withNoise(random, centre, 0.3)]));
      expect(distance(sampleAt(roundTrip(once), 0), sampleAt(once, 0))).toBeLessThan(1e-8);
    });
  });

  test('samples that lie in a smaller Grassmannian are reconstructed exactly', () => {
    const random = seeded(4);
    const embedding = randomPoint(random, space.n, m, space.complex);
    const samples = samplesOf(
      range(COUNT).map(() => times(embedding, randomPoint(random, m, space.p, space.complex))),
    );
    const reduction = reduceSamples(samples, { method: 'nested', m, distance: 'projection', offset: false });
    expect(measureReduction(reduction, samples, []).r2).toBeCloseTo(1, 12);
  });

  test('a point made from scores has those scores', () => {
    const modes = findModes(cloud(seeded(5), space).samples, true, 2);
    expectSame(scoresIn(modes, pointIn(modes, [0.2, -0.1])), [0.2, -0.1]);
  });
});

test('the gradient of a small sphere’s misfit agrees with finite differences', () => {
  const random = seeded(6);
  const points = hstack(range(9).map(() => randomPoint(random, 4, 1)));
  const axis = randomPoint(random, 4, 1);
  const direction = randomTangent(random, axis, 1);
  expectSlope(
    subsphereLoss(points, axis).gradient,
    direction.data,
    (h) => subsphereLoss(points, polar(plus(axis, direction, h))).value,
  );
});
