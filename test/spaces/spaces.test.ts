import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { embed } from '../../src/analysis/samples/embedding';
import { distance } from '../../src/geometry/angles';
import { fromRows, norm, toRows } from '../../src/linalg/matrix';
import { simulate } from '../../src/simulation/builtin';
import { centred, outlineArea } from '../../src/spaces/landmarks';
import { specimenAt } from '../../src/spaces/space';
import { SPACES } from '../../src/spaces/spaces';
import { seeded } from '../../src/support/random';
import { expectRelative, expectSame, request, shapes } from '../helpers';

const apart = (space, a, b) => distance(SPACES[space].embed(fromRows(a)), SPACES[space].embed(fromRows(b)));
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const TRIANGLE = [
  [0, 0],
  [2, 0],
  [0, 1],
];

test('a square and a rectangle are one affine shape, and two Kendall shapes', () => {
  const rectangle = SQUARE.map(([x, y]) => [2 * x, y]);
  expect(apart('affine', SQUARE, rectangle)).toBeLessThan(1e-15);
  expect(apart('kendall', SQUARE, rectangle)).toBeCloseTo(0.3217506, 7);
});

test('a triangle and its mirror image are two Kendall shapes', () => {
  expect(
    apart(
      'kendall',
      TRIANGLE,
      TRIANGLE.map(([x, y]) => [-x, y]),
    ),
  ).toBeCloseTo(0.7653928, 7);
});

test.for([
  [
    'affine',
    [
      SQUARE,
      [
        [0, 0],
        [1, 1],
        [2, 2],
        [3, 3],
      ],
    ],
    /Specimen s2 has all its landmarks in one line/,
  ],
  ['affine', [SQUARE, range(4).map(() => [0.1, 7])], /Specimen s2 has all its landmarks at one point/],
  ['kendall', [SQUARE, range(4).map(() => [0, 0])], /Specimen s2 has all its landmarks at one point/],
  ['affine', [TRIANGLE], /All triangles have the same affine shape.*Choose the kendall space/],
  [
    'kendall',
    [SQUARE.map((point) => [...point, 1, 2])],
    /need 2D or 3D landmarks.*Choose the subspace space/,
  ],
  [
    'subspace',
    [
      [
        [1, 2],
        [2, 4],
        [3, 6],
      ],
    ],
    /Specimen s1 has columns that are not independent/,
  ],
])('the %s space names what it cannot embed: %#', ([space, landmarks, message]) => {
  const dataset = shapes(landmarks);
  expect(() => embed(request(dataset, { space }), [])).toThrow(message);
});

describe.for(['affine', 'kendall'])('%s shapes', (space) => {
  const cohort = simulate('callosum');
  const shapeAt50 = (dataset) => fromRows(fit(request(dataset, { by: 'age', space, at: [50] })).at[0].points);
  const moved = (move) => ({
    ...cohort,
    coordinates: shapes(range(cohort.count).map((i) => toRows(specimenAt(cohort, i)).map(move(i))))
      .coordinates,
  });

  test('come back as they went in when all are alike', () => {
    const first = toRows(specimenAt(cohort, 0));
    expectSame(shapeAt50(moved(() => (_, k) => first[k])), centred(fromRows(first)), 1e-10);
  });

  test('come back the same when the specimens lie at unrelated rotations, or mirrored', () => {
    const scrambled = moved((i) => {
      const angle = 2 * Math.PI * seeded(i)();
      const flip = space === 'affine' && i % 3 === 0 ? -1 : 1;
      return ([x, y]) => [
        flip * (x * Math.cos(angle) - y * Math.sin(angle)) + 100 * i,
        x * Math.sin(angle) + y * Math.cos(angle),
      ];
    });
    const [plain, turned] = [cohort, scrambled].map(shapeAt50);
    expect(distance(SPACES.kendall.embed(plain), SPACES.kendall.embed(turned))).toBeLessThan(1e-7);
    expectRelative(norm(turned), norm(plain));
    expectRelative(outlineArea(turned), outlineArea(plain));
  });
});
