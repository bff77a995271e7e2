import { range } from 'd3-array';
import { Matrix as Dense, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { spanOf } from '../../src/linalg/basis';
import { leadingBasis, leadingVectors } from '../../src/linalg/eigen';
import {
  columns,
  fromRows,
  identity,
  norm,
  plus,
  scaleColumns,
  tabulate,
  toRows,
  transpose,
  zeros,
} from '../../src/linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../../src/linalg/products';
import { polar, polarWithPullback, svd } from '../../src/linalg/svd';
import { gaussian, seeded } from '../../src/support/random';
import { expectSame, expectSlope } from '../helpers';

const dense = (m) => new Dense(toRows(m));
const singular = (m) => new SingularValueDecomposition(dense(m), { autoTranspose: true }).diagonal;

describe.for([false, true])('complex %s', (complex) => {
  const step = complex ? 2 : 1;
  const random = seeded(1);
  const noise = (rows, cols) => tabulate(rows * step, cols * step, gaussian(random), complex);

  test('products agree with ml-matrix at every remainder of the blocks', () => {
    for (const inner of range(1, 10)) {
      for (const cols of range(1, 5)) {
        const [a, b] = [noise(7, inner), noise(inner, cols)];
        const wanted = fromRows(dense(a).mmul(dense(b)).to2DArray());
        expectSame(times(a, b), wanted, 1e-13);
        expectSame(transposeTimes(transpose(a), b), wanted, 1e-13);
      }
    }
  });

  test.for([4, 2, 0])('the SVD of a 6×4 matrix of rank %i is whole and orthonormal', (rank) => {
    const m = rank === 0 ? zeros(6 * step, 4 * step, complex) : times(noise(6, rank), noise(rank, 4));
    const { u, s, w } = svd(m);
    expectSame(s, singular(m), 1e-12);
    expectSame(
      timesTranspose(
        scaleColumns(u, (j) => s[j]),
        w,
      ),
      m,
      1e-12,
    );
    for (const q of [u, w]) expectSame(transposeTimes(q, q), identity(4 * step), 1e-13);
  });

  test('the pullback of polar agrees with finite differences', () => {
    const [m, weights, direction] = [noise(5, 3), noise(5, 3), noise(5, 3)];
    const valueAt = (h) =>
      polar(plus(m, direction, h)).data.reduce((sum, value, k) => sum + value * weights.data[k], 0);
    expectSlope(polarWithPullback(m)[1](weights).data, direction.data, valueAt);
  });

  test.for([
    [8, 40],
    [40, 8],
    [150, 120],
  ])('leading vectors of a %i×%i matrix carry its largest singular values', ([rows, cols]) => {
    const x = noise(rows, cols);
    const shadows = transposeTimes(x, leadingVectors(x, 3 * step));
    const lengths = range(3 * step).map((k) => Math.hypot(...columns(shadows, k, 1).data));
    expectSame(lengths, singular(x).slice(0, 3 * step), 1e-10);
  });

  test.for([10, 150])(
    'a rank-2 matrix of %i rows has two leading vectors, and a basis of any size',
    (rows) => {
      const x = times(noise(rows, 2), noise(2, 130));
      expect(leadingVectors(x, 4 * step).cols).toBe(2 * step);
      expect(spanOf(x).cols).toBe(2 * step);
      const basis = leadingBasis(x, 4 * step);
      expectSame(transposeTimes(basis, basis), identity(4 * step), 1e-13);
      expect(norm(projectOut(basis, x))).toBeLessThan(1e-10 * norm(x));
    },
  );
});
