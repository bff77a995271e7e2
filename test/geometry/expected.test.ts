import { describe, expect, test } from 'vitest';
import { distance, principalAngles, projectionDistance } from '../../src/geometry/angles';
import { exp, log, transport } from '../../src/geometry/geodesic';
import { frechetMean } from '../../src/geometry/mean';
import { samplesOf } from '../../src/geometry/samples';
import { fromRows, norm, scaled, tabulate } from '../../src/linalg/matrix';
import { timesTranspose } from '../../src/linalg/products';
import { expected, expectRelative, expectSame, line } from '../helpers';

test.for(expected('geometry'))('matches the reference on case %#', (row) => {
  const [x, y, v, w] = [row.x, row.y, row.log, row.w].map(fromRows);
  expectSame(principalAngles(x, y), row.angles);
  expectSame(log(x, y), v);
  expectSame(exp(x, v), fromRows(row.exp));
  expectSame(transport(x, v, w), fromRows(row.transported));
  const mean = frechetMean(samplesOf(row.cloud.map(fromRows)));
  expectSame(timesTranspose(mean, mean), fromRows(row.meanProjector));
});

test('perpendicular lines have a finite log that arrives', () => {
  const [x, y] = [fromRows([[1], [0], [0]]), fromRows([[0], [1], [0]])];
  expect(distance(x, y)).toBe(Math.PI / 2);
  expect(projectionDistance(x, y)).toBe(1);
  expect(norm(log(x, y))).toBeCloseTo(Math.PI / 2, 14);
  expect(distance(exp(x, log(x, y)), y)).toBeLessThan(1e-15);
});

test('lines 1e-9 apart keep six digits', () => {
  expectRelative(distance(line(0.3), line(0.3 + 1e-9)), 1e-9);
  expectRelative(norm(log(line(0.3), line(0.3 + 1e-9))), 1e-9);
});

test.for([
  [1e-9, Math.PI / 2],
  [1e-9, 3e-9],
])('planes at angles %f and %f keep six digits of each', ([a, b]) => {
  const x = fromRows([
    [1, 0],
    [0, 1],
    [0, 0],
    [0, 0],
  ]);
  const [c, s] = [Math.cos(0.4), Math.sin(0.4)];
  const columns = [
    [Math.cos(a), 0],
    [0, Math.cos(b)],
    [Math.sin(a), 0],
    [0, Math.sin(b)],
  ];
  const angles = principalAngles(x, fromRows(columns.map(([u, v]) => [c * u + s * v, c * v - s * u])));
  expectRelative(angles[0], a);
  expectRelative(angles[1], b);
});

test('a line and its negative are one point', () => {
  expect(distance(line(1), scaled(line(1), -1))).toBeLessThan(1e-15);
  expect(norm(log(line(1), scaled(line(1), -1)))).toBeLessThan(1e-15);
});

describe('the complex line through (1, i)', () => {
  const complex = (...parts) => tabulate(4, 2, (i) => parts[i] / Math.SQRT2, true);
  const z = complex(1, 0, 0, 1);
  const conjugate = complex(1, 0, 0, -1);

  test('is unchanged by a phase', () => {
    expect(distance(z, complex(Math.cos(0.7), Math.sin(0.7), -Math.sin(0.7), Math.cos(0.7)))).toBeLessThan(
      1e-15,
    );
  });

  test('is π/2 from its conjugate, and half way there is still a complex line', () => {
    expect(distance(z, conjugate)).toBeCloseTo(Math.PI / 2, 14);
    const half = exp(z, scaled(log(z, conjugate), 0.5));
    expectSame(
      half,
      tabulate(4, 2, (i) => half.data[i], true),
      0,
    );
    expect(distance(z, half)).toBeCloseTo(Math.PI / 4, 14);
    expect(distance(half, conjugate)).toBeCloseTo(Math.PI / 4, 14);
  });
});

test('the mean of the lines at 10° and 150° is at 170°', () => {
  const at = (degrees) => line((degrees * Math.PI) / 180);
  expect(distance(frechetMean(samplesOf([at(10), at(150)])), at(170))).toBeLessThan(1e-12);
});
