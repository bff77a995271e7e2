import { expect, test } from 'vitest';
import {
  curveAt,
  datasetOf,
  distance,
  exp,
  fit,
  InputError,
  log,
  mean,
  predict,
  readDataset,
  simulate,
  span,
  study,
  toRows,
} from '../../src/library';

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
  [() => distance(line(0), [[1], [0], [0]]), 'The matrices must be of one size, and these are 2×1 and 3×1.'],
  [() => distance(line(0), 3), 'The second point is not a list of rows.'],
  [() => exp(line(0), [[NaN], [0]]), 'The velocity has a value that is not a number.'],
  [() => mean([]), 'A mean needs a list of one or more points.'],
  [() => lines([0, 1], { age: [1, Infinity] }), 'Covariate age is infinite for specimen 2.'],
  [
    () => datasetOf({ kind: 'bases', specimens: [line(0)], covariate: {} }),
    'There is no option covariate. Did you mean covariates?',
  ],
  [
    () => fit(simulate('lines2d'), { by: 'time', modle: 'ransac' }),
    'There is no option modle. Did you mean model?',
  ],
  [
    () => fit(simulate('lines2d'), { by: 'time', subjects: 'rat' }),
    'There is no option subjects. Did you mean subject?',
  ],
  [() => fit(simulate('lines2d'), { by: 'time', breaks: [5] }), 'breaks does not apply here'],
  [() => fit(simulate('lines2d'), {}), 'A fit needs by'],
  [() => fit({}, { by: 'time' }), 'The data set must be whole'],
  [() => simulate('lines'), 'There is no simulation lines.'],
  [() => study('shuffle', simulate('lines2d'), { by: 'time' }), 'There is no study shuffle.'],
  [() => curveAt(fit(simulate('lines2d'), { by: 'time' }).curve, NaN), 'must be a number'],
])('bad input says what is wrong: %#', ([act, message]) => {
  expect(act).toThrow(InputError);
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

test('the geometry takes plain arrays, in any basis, and later fits are unharmed', () => {
  const before = fit(simulate('callosum'), { by: 'age' }).sse;
  expect(distance([[1], [0]], [[0], [1]])).toBeCloseTo(Math.PI / 2, 14);
  expect(distance([[2], [0]], [[-3], [3]])).toBeCloseTo(Math.PI / 4, 14);
  expect(distance(exp(line(0.2), toRows(log(line(0.2), line(1)))), line(1))).toBeLessThan(1e-14);
  expect(fit(simulate('callosum'), { by: 'age' }).sse).toBe(before);
});

test('results have buffers of their own, which the caller may transfer', () => {
  const dataset = simulate('planes10d');
  const { sse, mean: centre, residuals, r, curve } = fit(dataset, { by: 'time' });
  const arrays = [centre.data, residuals, r, curveAt(curve, 1).data, log(centre, curveAt(curve, 2)).data];
  expect(arrays.map(({ buffer }) => buffer.byteLength)).toEqual(arrays.map(({ byteLength }) => byteLength));
  structuredClone(arrays, { transfer: arrays.map(({ buffer }) => buffer) });
  expect(fit(dataset, { by: 'time' }).sse).toBe(sse);
});

test('a data set that the caller has changed is fitted as it now is', () => {
  const dataset = lines([0.1, 0.2, 0.3], { age: [1, 2, 3] });
  expect(fit(dataset, { by: 'age' }).sse).toBeCloseTo(0, 12);
  dataset.coordinates.set(line(0.5).flat(), 2);
  expect(fit(dataset, { by: 'age' }).sse).toBeCloseTo(0.06, 12);
});

test('a study that is named needs no count, and size is a covariate, as on the command line', () => {
  const cohort = simulate('callosum');
  expect(study('permutation', cohort, { by: 'age' }).tests).toMatchObject([{ tried: 1999 }]);
  expect(study('bootstrap', cohort, { by: 'age' }).resamples).toBe(500);
  expect(fit(cohort, { by: 'centroid-size' }).r.every((size) => size > 100)).toBe(true);
});

test('readDataset refuses an option that it does not know', () =>
  expect(readDataset([], { dimension: 2 })).rejects.toThrow('Did you mean dimensions?'));
