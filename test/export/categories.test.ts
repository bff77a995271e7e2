import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { checkedRequest } from '../../src/analysis/settings/request';
import { methodsOf } from '../../src/export/methods';
import { modelJson } from '../../src/export/model';
import { summaryOf } from '../../src/export/summary';
import { measuresCsv, synthesized } from '../../src/export/tables';
import { anglesPlot } from '../../src/figures/specs';
import { readDataset } from '../../src/formats/read';
import { seeded } from '../../src/support/random';
import { textFile } from '../helpers';

/** Simulated quadrilaterals of three kinds, with these names. */
async function resultsOf(names, settings) {
  const random = seeded(1);
  const rows = range(36).map((i) => {
    const kind = i % 3;
    const corners = [0, 0, 10 + 3 * kind, 0, 10, 8 + 2 * (kind % 2), 0, 8];
    const side = i < 18 ? 'left' : 'right';
    return [`s${i}`, names[kind], side, i + 1, i % 4, ...corners.map((x) => x + 0.1 * random())];
  });
  const text = ['id,kind,side,age,code,x1,y1,x2,y2,x3,y3,x4,y4', ...rows].join('\n');
  const request = checkedRequest(await readDataset([textFile('kinds.csv', text)]), 'fit', settings);
  return { request, fit: fit(request) };
}

const NAMES = ['ash', 'elm', 'oak'];

test('a category has one named row for each level, and no speed', async () => {
  const results = await resultsOf(NAMES, { by: 'kind' });
  const { request, fit: found } = results;
  expect(synthesized(request, found).map(({ id, values }) => [id, ...values])).toEqual(
    NAMES.map((name) => [`kind ${name}`, name]),
  );
  expect(measuresCsv(request, found).match(/^\w+/gm)).toEqual(['kind', ...NAMES]);
  expect(JSON.parse(modelJson(results)).levels.map(({ name }) => name)).toEqual(NAMES);
  expect(summaryOf(results).join()).not.toMatch(/speed|uniform/i);
  expect(found.speed).toBeNaN();
});

test('nothing that is reported depends on the order of the levels', async () => {
  const [before, after] = await Promise.all(
    [NAMES, ['ash', 'yew', 'oak']].map((names) => resultsOf(names, { by: 'kind' })),
  );
  const rowsOf = (results) =>
    summaryOf(results)
      .map((row) => row.join().replace('yew', 'elm'))
      .toSorted();
  expect(rowsOf(after)).toEqual(rowsOf(before));
  const [shapes, moved] = [before, after].map(({ request, fit: found }) => synthesized(request, found));
  const [plot, replotted] = [before, after].map(({ fit: found }) => anglesPlot(found.curve, 'kind'));
  expect(plot).toMatchObject({ apart: true, x: { levels: NAMES } });
  [0, 2, 1].forEach((place, k) => {
    shapes[k].shape.data.forEach((x, j) => expect(moved[place].shape.data[j]).toBeCloseTo(x, 6));
    expect(replotted.series[0].points[place].y).toBeCloseTo(plot.series[0].points[k].y, 6);
  });
});

test.each([
  [{ terms: 'age + factor(code)' }, 'on age and code (as a category)', false],
  [{ terms: 'log(age)', groups: 'side' }, 'on the logarithm of age and side (Hong', true],
  [{ terms: 'spline(age, 3)' }, 'on a natural cubic spline in age (3 degrees of freedom', true],
  [{ by: 'age', model: 'spline', df: 3 }, 'on age (Hong et al. 2014), fitting a natural cubic spline', true],
])('the methods put %o in words', async (settings, words, isAverage) => {
  const methods = methodsOf(await resultsOf(NAMES, settings));
  expect(methods).toContain(words);
  expect(methods).not.toMatch(/(factor|log|spline)\(/);
  expect(methods.includes('we give its average')).toBe(isAverage);
});
