import { EigenvalueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { randomPoint } from '../../src/geometry/random';
import { inverse } from '../../src/linalg/inverse';
import {
  fromRows,
  identity,
  plus,
  scaleColumns,
  scaled,
  hstack,
  tabulate,
  toRows,
  transpose,
  wrap,
} from '../../src/linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../../src/linalg/products';
import { symmetricEigen } from '../../src/linalg/symmetric';
import { gaussian, seeded } from '../../src/support/random';
import { expectSame } from '../helpers';

const SPECTRA = {
  distinct: (k) => k - 2.5,
  repeated: (k) => k % 2,
  graded: (k) => 10 ** -k,
  'of rank one': (k) => Number(k === 0),
  zero: () => 0,
};

test.for(Object.keys(SPECTRA))(
  'a symmetric matrix with %s eigenvalues is decomposed, at any scale',
  (name) => {
    for (const size of [1, 2, 3, 8, 40]) {
      for (const scale of [1, 1e-30, 1e30]) {
        const basis = randomPoint(seeded(size), size, size);
        const matrix = timesTranspose(scaleColumns(basis, SPECTRA[name]), basis);
        const { values, vectors } = symmetricEigen(scaled(matrix, scale));
        const q = hstack(vectors.map((vector) => wrap(size, 1, vector)));
        expectSame(transposeTimes(q, q), identity(size), 1e-13);
        expectSame(
          timesTranspose(
            scaleColumns(q, (j) => values[j] / scale),
            q,
          ),
          matrix,
          1e-12,
        );
        expect(values).toEqual(values.toSorted((a, b) => b - a));
      }
    }
  },
);

test('the eigenvalues agree with ml-matrix', () => {
  const random = tabulate(30, 30, gaussian(seeded(1)));
  const matrix = plus(random, transpose(random));
  const { realEigenvalues } = new EigenvalueDecomposition(toRows(matrix), { assumeSymmetric: true });
  expectSame(symmetricEigen(matrix).values, realEigenvalues.toReversed(), 1e-12);
});

test('a matrix that is not finite does not hang the eigensolver', () =>
  expect(symmetricEigen(tabulate(4, 4, () => NaN)).values).toHaveLength(4));

test('the inverse pivots, keeps the real form of a complex matrix, and refuses a singular one', () => {
  const general = [
    fromRows([
      [0, 2],
      [3, 1],
    ]),
    tabulate(20, 20, gaussian(seeded(2))),
    tabulate(6, 6, gaussian(seeded(3)), true),
  ];
  for (const matrix of general) expectSame(times(matrix, inverse(matrix)), identity(matrix.rows), 1e-12);
  expect(() =>
    inverse(
      fromRows([
        [1, 2],
        [2, 4],
      ]),
    ),
  ).toThrow('singular');
});
