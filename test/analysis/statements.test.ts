// What a result says of itself agrees with its numbers.
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { classification } from '../../src/analysis/studies/classification';
import { runStudy } from '../../src/analysis/studies/study';
import { methodsOf } from '../../src/export/methods';
import { sentenceOf, summaryOf } from '../../src/export/summary';
import { fromRows } from '../../src/linalg/matrix';
import { warpOf } from '../../src/regression/curves/curve';
import { basesDataset } from '../../src/simulation/geodesics';
import { gaussian, seeded } from '../../src/support/random';
import { along, expectRelative, line, request } from '../helpers';

function resultsOf(dataset, settings) {
  const asked = request(dataset, { by: 'r', ...settings });
  return { request: asked, fit: fit(asked) };
}

const column = (values) => fromRows(values.map((value) => [value]));

test('two lines are joined by the shorter arc', () => {
  const angle = (103 * Math.PI) / 180;
  const lines = [column([1, 0, 0]), column([Math.cos(angle), Math.sin(angle), 0])];
  expectRelative(resultsOf(along(lines, [0, 1])).fit.speed, Math.PI - angle);
});

test('growth that only slows is fastest at its first age', () => {
  const ages = [7, 14, 21, 30, 40, 60, 90, 150];
  const lines = ages.map((age) => line(1 - Math.exp(-age / 50)));
  expect(warpOf(resultsOf(along(lines, ages), { model: 'warped' }).fit.curve).fastestAt).toBe(7);
});

test('RANSAC’s headline gives both R² of the table under it', () => {
  const noise = gaussian(seeded(1));
  const r = range(30).map((i) => i / 29);
  const lines = r.map((t, i) => line(0.5 * t + 0.01 * noise() + (i % 6 === 2 ? 1 : 0)));
  const results = resultsOf(along(lines, r), { model: 'ransac' });
  expect(results.fit.outliers.ids).toHaveLength(5);
  const rows = Object.fromEntries(summaryOf(results));
  const kept = (100 * rows['R² without the outliers']).toFixed(1);
  expect(Number(rows['R²'])).toBeLessThan(0);
  expect(sentenceOf(results)).toMatch(new RegExp(`explains none .* and ${kept}% after leaving out 5 of 30`));
});

test('a fit of samples that lie far apart states its looser tolerance', () => {
  const noise = gaussian(seeded(2));
  const bases = range(8).map(() => fromRows(range(40).map(() => range(5).map(noise))));
  const results = resultsOf(along(bases, range(8)), { space: 'subspace' });
  expect(summaryOf(results).flat().join(' ')).toContain('loose tolerance');
  expect(methodsOf(results)).toContain('the descent stopped');
});

test('folds that are the classes are refused', () => {
  const dataset = {
    ...basesDataset('classes', [0, 0.1, 0.2, 1, 1.1, 1.2].map(line)),
    covariates: [{ name: 'class', text: ['a', 'a', 'a', 'b', 'b', 'b'] }],
  };
  expect(() => runStudy(classification, request(dataset, { labels: 'class', folds: 'class' }))).toThrow(
    /holds out each class/,
  );
});
