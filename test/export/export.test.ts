import Papa from 'papaparse';
import { range, variance } from 'd3-array';
import { strFromU8 } from 'fflate';
import { DOMParser } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { predictNew } from '../../src/analysis/studies/prediction';
import { numberColumn } from '../../src/datasets/dataset';
import { newDocument } from '../../src/document/document';
import { filesOf } from '../../src/export/files';
import { readDataset } from '../../src/formats/read';
import { distance } from '../../src/geometry/angles';
import { exp } from '../../src/geometry/geodesic';
import { fromRows, plus, scaled, tabulate, toRows } from '../../src/linalg/matrix';
import { times } from '../../src/linalg/products';
import { curveAt } from '../../src/regression/curves/curve';
import { simulate } from '../../src/simulation/builtin';
import { nearestRotation } from '../../src/spaces/procrustes';
import { centroidSize } from '../../src/spaces/size';
import { total } from '../../src/support/numbers';
import { gaussian, seeded } from '../../src/support/random';
import { expectRelative, request, shapes, textFile } from '../helpers';

const parsed = (html) => new DOMParser().parseFromString(html, 'text/html');

function exported(dataset, settings, drawing = {}) {
  const asked = request(dataset, settings);
  const document = newDocument({ kind: 'own', key: '', data: '', reading: {} }, 'fit', settings);
  const files = filesOf(
    { request: asked, fit: fit(asked) },
    { document: { ...document, drawing: { ...document.drawing, ...drawing } }, dataset },
    parsed('<html></html>'),
  );
  return Object.fromEntries(files.map(({ name, content }) => [name, content()]));
}

describe('names from a file stay text', () => {
  const [markup, formula] = ['</title></text><script>alert(1)</script>', '=cmd|calc'];
  const cohort = simulate('callosum');
  const dataset = {
    ...cohort,
    name: markup,
    paths: ["it's; rm -rf.csv"],
    ids: cohort.ids.with(0, formula),
    covariates: [{ ...cohort.covariates[0], name: `@${markup}` }],
  };
  const files = exported(dataset, { by: `@${markup}` });

  test('in the report and the figures', () => {
    const pages = Object.entries(files).filter(([name]) => /\.(html|svg)$/.test(name));
    expect(pages.length).toBeGreaterThan(5);
    for (const [, text] of pages) {
      expect(text).not.toContain('<script');
      expect(text).toContain('alert(1)');
    }
  });

  test('in tables, where negative numbers stay numbers', () => {
    const cellsOf = (name) => Papa.parse(files[name]).data.flat();
    expect(cellsOf('specimens.csv')).toEqual(expect.arrayContaining([`'${formula}`, `'@${markup}`]));
    expect(cellsOf('synthesized.csv').filter((cell) => /^-\d/.test(cell)).length).toBeGreaterThan(100);
  });

  test('in the R script, as comments and plain names', () => {
    const name = 'age`); system("x")\nquit() #';
    const covariates = [
      { ...cohort.covariates[0], name },
      { name: 'if', text: cohort.ids.map((_, i) => ['NA', '"); quit()'][i % 2]) },
    ];
    const terms = `spline(\`${name.replaceAll('`', '``')}\`, 2) * if`;
    const made = exported({ ...dataset, name: 'a\rquit()\n', covariates }, { terms });
    const code = made['geomorph.R']
      .split(/[\r\n]/)
      .filter((line) => !line.startsWith('#'))
      .join('\n');
    expect(code).not.toMatch(/system\(|quit\(/);
    expect(code).toContain('shape ~ age_system_x_quit__df2 + v2_if + age_system_x_quit__df2:v2_if,');
    expect(
      Papa.parse(made['geomorph.csv'])
        .data.slice(0, 3)
        .map((row) => row[2]),
    ).toEqual(['v2_if', 'NA', '"); quit()']);
  });

  test('in the command', () =>
    expect(parsed(files['report.html']).querySelector('pre').textContent).toBe(
      `grassmann-lab fit 'it'\\''s; rm -rf.csv' --by '@${markup}' --space kendall`,
    ));
});

test('every export of simulated data says so', () => {
  for (const content of Object.values(exported(simulate('callosum'), { by: 'age' }))) {
    expect(typeof content === 'string' ? content : strFromU8(content, true)).toMatch(/simulated/i);
  }
});

test('the model’s JSON gives the fitted curve', () => {
  const dataset = simulate('planes3d');
  const [{ from, to, start, velocity }] = JSON.parse(exported(dataset, { by: 'time' })['model.json']).pieces;
  expect(
    distance(
      exp(fromRows(start), scaled(fromRows(velocity), (4 - from) / (to - from))),
      curveAt(fit(request(dataset, { by: 'time' })).curve, 4),
    ),
  ).toBeLessThan(1e-12);
});

describe('tables', () => {
  const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

  test('keep IDs, codes and dates as they were typed', async () => {
    const lines = [
      '007,1e5,2004-12-25,-1,1,0',
      '12.10,007,2005-01-02,2,1,0.2',
      '1e5,12.10,2006-03-04,3,1,0.5',
    ];
    const dataset = await readDataset([textFile('a.csv', `id,code,seen,age,x1,x2\n${lines.join('\n')}`)]);
    const asked = request(dataset, { by: 'age' });
    const result = fit(asked);
    const results = { request: asked, fit: result, prediction: predictNew(asked, result, dataset) };
    const document = newDocument({ kind: 'own', key: '', data: '', reading: {} }, 'fit', {});
    const files = filesOf(results, { document, dataset }, parsed('<html></html>'));
    const linesOf = (wanted) =>
      files
        .find(({ name }) => name === wanted)
        .content()
        .trim()
        .split('\n')
        .slice(1);
    const cells = (line, count) => line.split(',').slice(0, count);
    expect(linesOf('specimens.csv').map((line) => cells(line, 4))).toEqual(
      lines.map((line) => cells(line, 4)),
    );
    expect(linesOf('prediction.csv').map((line) => cells(line, 1)[0])).toEqual(['007', '12.10', '1e5']);
  });

  test.for([true, false])('follow the outline switch: %s', (outline) => {
    const files = exported({ ...simulate('callosum'), outline: !outline }, { by: 'age' }, { outline });
    for (const name of ['specimens.csv', 'measures.csv'])
      expect('area' in rowsOf(files[name])[0]).toBe(outline);
  });

  test.for([2, 3])('carry %iD shapes on: aligned, as scores and as residuals', (dimensions) => {
    const normal = gaussian(seeded(1));
    const [base, change] = [0, 1].map(() => tabulate(7, dimensions, normal));
    const specimens = range(25).map((age) => {
      const shape = plus(plus(base, change, 0.004 * age), tabulate(7, dimensions, normal), 0.01);
      return toRows(scaled(times(shape, nearestRotation(tabulate(dimensions, dimensions, normal))), 1 + age));
    });
    const dataset = { ...shapes(specimens), covariates: [numberColumn('age', range(25))] };
    const files = exported(dataset, { by: 'age' });
    const numbersIn = (name, pattern) =>
      rowsOf(files[name]).map((row) =>
        Object.keys(row)
          .filter((key) => pattern.test(key))
          .map((key) => Number(row[key])),
      );
    const scatterOf = (rows) => total(rows[0].map((_, k) => 24 * variance(rows, (row) => row[k])));

    const { sse, r2 } = fit(request(dataset, { by: 'age' }));
    expectRelative(scatterOf(numbersIn('aligned.csv', /^[xyz]\d/)), sse / (1 - r2), 1e-3);
    expectRelative(scatterOf(numbersIn('scores.csv', /^PC/)), sse / (1 - r2), 1e-9);
    expectRelative(scatterOf(numbersIn('residual-shapes.csv', /^[xyz]\d/)), sse, 1e-3);
    expectRelative(numbersIn('aligned.csv', /size/)[4][0], centroidSize(fromRows(specimens[4])), 1e-12);
  });
});
