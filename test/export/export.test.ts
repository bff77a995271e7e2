import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { DOMParser } from 'linkedom';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fit';
import { openingSettings } from '../../src/analysis/opening';
import { linkOf, parseLink } from '../../src/app/state/link';
import { BUILTINS, simulate, startingValues } from '../../src/datasets/builtin';
import { withoutSpecimen, withSpecimenAdded, withSpecimenMoved } from '../../src/datasets/edit';
import { filesOf } from '../../src/export/files';
import { projectBytes, readProject } from '../../src/export/project';
import { distance } from '../../src/geometry/angles';
import { exp } from '../../src/geometry/geodesic';
import { fromRows, scaled } from '../../src/linalg/matrix';
import { curveAt } from '../../src/regression/curve';
import { line, request } from '../helpers';

const parsed = (html) => new DOMParser().parseFromString(html, 'text/html');

function exported(dataset, settings) {
  const asked = request(dataset, settings);
  const files = filesOf({ request: asked, fit: fit(asked) }, parsed('<html></html>'));
  return Object.fromEntries(files.map(({ name, content }) => [name, content()]));
}

describe('names from a file stay text', () => {
  const [markup, formula] = ['</title></text><script>alert(1)</script>', '=cmd|calc'];
  const cohort = simulate('callosum');
  const dataset = {
    ...cohort,
    name: markup,
    origin: ["it's; rm -rf.csv"],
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
      `grassmann-lab fit 'it'\\''s; rm -rf.csv' --by '@${markup}'`,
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

describe('a project file', () => {
  const savedOf = (name) => ({
    dataset: simulate(name),
    settings: openingSettings(simulate(name)),
    mode: 'fit',
  });
  const reopened = (bytes) => readProject({ name: 'p.grassmann', bytes });
  const altered = (change) => {
    const entries = unzipSync(projectBytes(savedOf('lines3d')));
    return zipSync({
      ...entries,
      'project.json': strToU8(JSON.stringify(change(JSON.parse(strFromU8(entries['project.json']))))),
    });
  };

  test.for(Object.keys(BUILTINS))('of %s opens whole', (name) =>
    expect(reopened(projectBytes(savedOf(name)))).toEqual(savedOf(name)),
  );

  test.for([
    [
      (project) => ({ ...project, version: 2 }),
      /p\.grassmann: it was made by a newer Grassmann Lab \(format 2/,
    ],
    [(project) => ({ ...project, dataset: { ...project.dataset, count: 21 } }), /damaged/],
    [(project) => ({ ...project, settings: { model: 'spline' } }), /model must be one of/],
    [() => null, /damaged/],
  ])('is refused, not half read: %#', ([change, message]) =>
    expect(() => reopened(altered(change))).toThrow(message),
  );

  test('of format 1 still opens, with the same result', () => {
    const saved = reopened(readFileSync(new URL('../fixtures/format-1.grassmann', import.meta.url)));
    expect(saved.settings).toMatchObject({ by: 'r', model: 'piecewise', breaks: [0.5] });
    expect(fit(saved).sse).toBeCloseTo(0.47181606172715806, 9);
  });
});

describe('a link', () => {
  const values = { ...startingValues('lines2d'), noise: 0.3, seed: 4 };
  const dataset = withSpecimenAdded(
    withoutSpecimen(withSpecimenMoved(simulate('lines2d', values), 's2', line(1)), 's5'),
    line(2),
    'time',
    3.5,
  );
  const rest = {
    settings: { ...openingSettings(dataset), model: 'ransac' },
    mode: 'fit',
    reduceFirst: false,
  };
  const data = { source: { kind: 'builtin', name: 'lines2d', values }, dataset };

  test('restores edited data, settings and view', () => {
    const view = { view: 'Circle', time: 0.25, playing: false };
    expect(parseLink(linkOf({ ...data, ...rest }, view))).toEqual({ data, rest, view });
  });

  test('is never made for imported data', () =>
    expect(linkOf({ ...rest, dataset, source: { kind: 'own', key: 'k' } }, {})).toBeUndefined());

  test('that is cut short is refused', () =>
    expect(() => parseLink(linkOf({ ...data, ...rest }, {}).slice(0, 80))).toThrow(
      /cannot be opened: it is damaged/,
    ));

  // A link stores a simulation's settings and not its numbers, so the simulators must keep giving the same ones.
  test('of format 1 still gives the same scene', () => {
    const links = JSON.parse(
      readFileSync(new URL('../fixtures/format-1-links.json', import.meta.url), 'utf8'),
    );
    for (const { link, sum } of links) {
      const { dataset: own } = parseLink(link).data;
      expect(
        [...own.coordinates, ...(own.covariates[0]?.values ?? [])].reduce(
          (total, value) => total + Math.abs(value),
          0,
        ),
      ).toBeCloseTo(sum, 6);
    }
  });
});
