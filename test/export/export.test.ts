import Papa from 'papaparse';
import { strFromU8 } from 'fflate';
import { DOMParser } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { newDocument } from '../../src/document/document';
import { filesOf } from '../../src/export/files';
import { distance } from '../../src/geometry/angles';
import { exp } from '../../src/geometry/geodesic';
import { fromRows, scaled } from '../../src/linalg/matrix';
import { curveAt } from '../../src/regression/curves/curve';
import { simulate } from '../../src/simulation/builtin';
import { request } from '../helpers';

const parsed = (html) => new DOMParser().parseFromString(html, 'text/html');

function exported(dataset, settings) {
  const asked = request(dataset, settings);
  const document = newDocument({ kind: 'own', key: '', data: '', reading: {} }, 'fit', settings);
  const files = filesOf({ request: asked, fit: fit(asked) }, { document, dataset }, parsed('<html></html>'));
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
