import { expect, test } from 'vitest';
import { datasetOf, fit, predict, span, study } from '../../src/library';

const line = (angle) => [[Math.cos(angle)], [Math.sin(angle)]];
const lines = (angles, covariates = {}) =>
  datasetOf({ kind: 'bases', specimens: angles.map(line), covariates });

test.for([
  [() => datasetOf({ kind: 'bases', specimens: [] }), 'There are no specimens.'],
  [() => datasetOf({ kind: 'bases', specimens: [line(0), [[1]]] }), 'Specimen 2 is not 2 rows of 1 numbers.'],
  [() => lines([0, NaN]), 'Specimen 2 has a value that is not a number.'],
  [() => lines([0, 1], { age: [1] }), 'Covariate age has 1 values for 2 specimens.'],
  [() => span([[0], [0]]), 'The matrix is all zeros, so it spans nothing.'],
  [() => fit(lines([0, 1], { age: [1, 2] }), { by: 'age', alpha: -1 }), 'alpha must be a number, 0 or more.'],
])('bad input says what is wrong: %#', ([act, message]) => {
  expect(act).toThrow(message);
});

test('a new line is placed on the curve', () => {
  const known = lines([0.1, 0.2, 0.4], { age: [10, 20, 40] });
  expect(predict(known, { by: 'age' }, lines([0.33])).r[0]).toBeCloseTo(33, 6);
});

test('repeated subjects stay together unless the rows are declared independent', () => {
  const visits = lines([0.1, 0.2, 0.4, 0.3, 0.6, 0.5], {
    age: [1, 2, 3, 4, 5, 6],
    subject: ['a', 'a', 'b', 'b', 'c', 'c'],
  });
  expect(study('validation', visits, { by: 'age' }).folds).toBe(3);
  expect(study('validation', visits, { by: 'age', independent: true }).folds).toBe(5);
});
