import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { openingChoices } from '../../src/analysis/settings/opening';
import { requestOf } from '../../src/analysis/settings/request';
import {
  editsBetween,
  withEdits,
  withoutSpecimen,
  withSpecimenAdded,
  withSpecimenMoved,
} from '../../src/datasets/edit';
import { choicesOf } from '../../src/document/choices';
import { newDocument, simulateSource } from '../../src/document/document';
import { linkOf, parseLink } from '../../src/document/link';
import { projectBytes, projectIn, readProject } from '../../src/document/project';
import { FORMAT_VERSION } from '../../src/document/versions';
import { checkFileSize } from '../../src/formats/names';
import { BUILTINS, simulate } from '../../src/simulation/builtin';
import { line } from '../helpers';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

function workOf(name, parameters = {}) {
  const source = { kind: 'builtin', name, parameters };
  const dataset = simulateSource(source);
  return { document: newDocument(source, 'fit', openingChoices(dataset)), dataset };
}

describe('a project file', () => {
  const reopened = (bytes) => readProject({ name: 'p.grassmann', bytes });
  function altered(change) {
    const entries = unzipSync(projectBytes(workOf('lines3d')));
    const project = change(JSON.parse(strFromU8(entries['project.json'])));
    return zipSync({ ...entries, 'project.json': strToU8(JSON.stringify(project)) });
  }

  test.for(Object.keys(BUILTINS))('of %s opens whole', (name) =>
    expect(reopened(projectBytes(workOf(name)))).toEqual(workOf(name)),
  );

  test('holds the placed samples, and no path of this machine', () => {
    const work = workOf('lines2d');
    const placed = { ...simulate('lines2d', { seed: 2 }), paths: ['/home/secret.csv'] };
    const bytes = projectBytes({ ...work, document: { ...work.document, placed: 'k' }, placed });
    expect(reopened(bytes).placed.coordinates).toEqual(placed.coordinates);
    expect(strFromU8(bytes, true)).not.toContain('secret');
  });

  test.for([
    [
      (project) => ({ ...project, version: FORMAT_VERSION + 1 }),
      /p\.grassmann: it was made by a newer Grassmann Lab/,
    ],
    [(project) => ({ ...project, dataset: { ...project.dataset, count: 21 } }), /damaged/],
    [(project) => ({ ...project, placed: {} }), /damaged/],
    [
      (project) => ({ ...project, document: { ...project.document, settings: { model: 'wavy' } } }),
      /model must be one of/,
    ],
    [
      (project) => ({ ...project, document: { ...project.document, settings: { modle: 'ransac' } } }),
      /no option modle/,
    ],
    [() => null, /damaged/],
  ])('is refused, not half read: %#', ([change, message]) =>
    expect(() => reopened(altered(change))).toThrow(message),
  );

  test('of 17,000 specimens with 1,000 landmarks opens, though a data file of its size would not', () => {
    const [count, rows] = [17_000, 1000];
    const ids = Array.from({ length: count }, (_, i) => `s${i}`);
    const coordinates = new Float64Array(count * rows * 2).fill(0.5);
    const dataset = { ...simulate('callosum'), count, rows, ids, coordinates, covariates: [] };
    const bytes = projectBytes({ ...workOf('callosum'), dataset });
    expect(() => checkFileSize('large.csv', bytes.length)).toThrow('260 megabytes is over the limit');
    checkFileSize('large.grassmann', bytes.length);
    expect(reopened(bytes).dataset.coordinates.length).toBe(coordinates.length);
  });

  test('is found in a zip of exports, and not in a zip of data that happens to hold one', () => {
    const project = projectBytes(workOf('lines2d'));
    const found = (others) =>
      projectIn({ name: 'a.zip', bytes: zipSync({ 'project.grassmann': project, ...others }) });
    expect(found({ 'report.html': strToU8('') }).bytes).toEqual(project);
    expect(found({ 'shapes.tps': strToU8('') })).toBeUndefined();
    expect(found({ 'report.html': strToU8(''), 'shapes.tps': strToU8('') })).toBeUndefined();
  });

  test('of format 1 opens with the same result, and with what that format left implicit', () => {
    const { document, dataset } = reopened(fixture('format-1.grassmann'));
    expect(document.settings).toMatchObject({
      by: 'r',
      model: 'piecewise',
      breaks: [0.5],
      space: 'subspace',
      predictor: 'nearest',
    });
    expect(fit(requestOf(dataset, 'fit', choicesOf(document, dataset))).sse).toBeCloseTo(
      0.47181606172715806,
      9,
    );
  });

  test('of format 1 that named no space for its landmarks is affine', () => {
    const entries = unzipSync(projectBytes(workOf('callosum')));
    const { dataset } = JSON.parse(strFromU8(entries['project.json']));
    const project = { version: 1, dataset, mode: 'fit', settings: { by: 'age', to: 5 } };
    const { document } = reopened(zipSync({ ...entries, 'project.json': strToU8(JSON.stringify(project)) }));
    expect(document).toMatchObject({
      reduceFirst: true,
      settings: { space: 'affine', predictor: 'nearest' },
    });
  });
});

describe('a link', () => {
  const { document: plain, dataset: simulated } = workOf('lines2d', { noise: 0.3, seed: 4 });
  const moved = withSpecimenMoved(simulated, 's2', line(1));
  const edited = withSpecimenAdded(
    withoutSpecimen(withoutSpecimen(moved, 's12'), 's13'),
    line(2),
    'time',
    3.5,
  );
  const document = {
    ...plain,
    edits: editsBetween(simulated, edited),
    settings: { ...plain.settings, model: 'ransac', bootstrap: 500 },
    drawing: { ...plain.drawing, showTruth: true },
    view: { ...plain.view, tab: 'circle', time: 0.25, playing: false, camera: [1, 0.5] },
  };

  test('restores the document, whose edits restore the data', () => {
    const opened = parseLink(linkOf(document));
    expect(opened).toEqual(document);
    expect(withEdits(simulateSource(opened.source), opened.edits)).toEqual(edited);
  });

  test('is never made for imported data', () =>
    expect(
      linkOf({ ...document, source: { kind: 'own', key: 'k', data: 'd', reading: {} } }),
    ).toBeUndefined());

  test('that is cut short is refused', () =>
    expect(() => parseLink(linkOf(document).slice(0, 80))).toThrow(/cannot be opened: it is damaged/));

  // A link stores a simulation's parameters and not its numbers, so the simulators must keep giving the same ones.
  test('of format 1 still gives the same data', () => {
    for (const { link, sum } of JSON.parse(fixture('format-1-links.json'))) {
      const { coordinates, covariates } = simulateSource(parseLink(link).source);
      const numbers = [...coordinates, ...(covariates[0]?.values ?? [])];
      expect(numbers.reduce((total, value) => total + Math.abs(value), 0)).toBeCloseTo(sum, 6);
    }
  });
});
