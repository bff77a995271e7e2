import { existsSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { reduce } from '../../src/analysis/fitting/reduce';
import { readDataset } from '../../src/formats/read';
import { expectRelative, needs, pathOf, request } from '../helpers';

const MANIFEST = 'formats/manifest.csv';
const rows = existsSync(pathOf(MANIFEST))
  ? Papa.parse(readFileSync(pathOf(MANIFEST), 'utf8'), { header: true, skipEmptyLines: true }).data
  : [];
const fileOf = (name) => ({ name, bytes: readFileSync(pathOf(`formats/${name}`)) });
const optionsFor = (name) => (/Mosq|bee-wings-(proccoord|ITD)/.test(name) ? { dimensions: 2 } : {});

test.for(rows)(
  '$file',
  async ({ file, specimens, landmarks, dimensions, first_landmark: first, quirk, expected }) => {
    const partner = /^Covariates for (\S+);/.exec(quirk)?.[1];
    const reading = readDataset([file, partner].filter(Boolean).map(fileOf), optionsFor(file));

    if (expected !== 'reads') {
      // The message has every number and name that the manifest's has.
      const { message } = await reading.then(
        () => ({ message: 'It was read.' }),
        (error) => error,
      );
      for (const fact of expected.match(/[\w.-]*\d[\w.-]*|missing|twice/g)) expect(message).toContain(fact);
      return;
    }
    const dataset = await reading;
    if (partner) {
      expect(dataset.covariates.length).toBeGreaterThan(0);
      expect(dataset.warnings.join()).not.toMatch(/no row|no specimen/);
      return;
    }
    expect([dataset.count, dataset.rows, dataset.dimensions]).toEqual(
      [specimens, landmarks, dimensions].map(Number),
    );
    const firstRecord = fileOf(file).bytes.toString('latin1').split(/LM3?=/i)[1] ?? '';
    const scale = Number(/SCALE=(\S+)/.exec(firstRecord)?.[1].replace(',', '.') ?? 1);
    first
      .split(' ')
      .forEach((value, axis) =>
        expect(dataset.coordinates[axis] / scale).toBeCloseTo(Number(value.replace(',', '.')), 9),
      );
  },
);

test('the mosquito wings reduce alike from NTSYS and from a long table', async ({ skip }) => {
  needs(skip, MANIFEST);
  const [matrix, table] = await Promise.all(
    ['nts/RohlfSlice1990Mosq.nts', 'csv/mosquito-wings-long.csv'].map((name) =>
      readDataset([fileOf(name)], optionsFor(name)),
    ),
  );
  expectRelative(reduce(request(matrix, { to: 4 })).r2, reduce(request(table, { to: 4 })).r2, 1e-12);
});
