// Tables as people keep them are read rightly, or bring a question whose answers are right.
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { previewOf } from '../../src/analysis/preview/preview';
import { readDataset, readFiles } from '../../src/formats/read';
import { withAnswer } from '../../src/formats/statements';
import { textFile } from '../helpers';

const NAMES = ['tip', 'eye', 'fin', 'tail', 'vent'];
const EIGHT = range(8);
const pointsOf = (i) => [
  [1, i / 4],
  [20 + i, 2],
  [31, 18 + (i % 3)],
  [19, 33 - i / 2],
  [2 + (i % 2), 24],
];
const ALL = EIGHT.flatMap(pointsOf).flat();
const AXES = range(1, 6).flatMap((k) => [`x${k}`, `y${k}`]);
const table = (name, ...rows) => textFile(name, rows.join('\n'));
const wide = (name, idOf, change = (value) => value) =>
  table(name, ['id', AXES], ...EIGHT.map((i) => [idOf(i), pointsOf(i).flat().map(change)]));
const agesOf = ({ covariates }) => [...covariates.find(({ name }) => name === 'age').values];

/** The data set after the question that the files must bring has been given this answer. */
async function answered(files, label) {
  const { answers } = await readDataset(files).then(
    () => expect.unreachable('Nothing was asked'),
    (error) => error,
  );
  return readDataset(files, withAnswer({}, answers.find((answer) => answer.label === label).change));
}

describe('joins', () => {
  test('numbers from 0 and from 1 bring a question also where the table lacks its last row', async () => {
    const ages = table('ages.csv', 'id,age', ...range(7).map((i) => [i + 1, 10 + i]));
    const dataset = await answered([wide('shapes.csv', String), ages], 'Specimen 0 is its 1');
    expect(agesOf(dataset)).toEqual([10, 11, 12, 13, 14, 15, 16, NaN]);
  });

  const subjectOf = (i) => `p${i >> 1}`;
  test('subjects that repeat on both sides join on the visit too', async () => {
    const dataset = await readDataset([
      table('shapes.csv', ['id,visit', AXES], ...EIGHT.map((i) => [subjectOf(i), i % 2, pointsOf(i)])),
      table('ages.csv', 'Visit,id,age', ...EIGHT.toReversed().map((i) => [`0${i % 2}`, subjectOf(i), i])),
    ]);
    expect(agesOf(dataset)).toEqual(EIGHT);
    expect(dataset.covariates.map(({ name }) => name)).toEqual(['id', 'visit', 'age']);
    expect(dataset.repairs).toEqual(['ages.csv was joined on its columns id and Visit.']);
  });

  test('with no visit, the same names in the same order can be paired by order', async () => {
    const ages = table('ages.csv', 'id,age', ...EIGHT.map((i) => [subjectOf(i), i]));
    const dataset = await answered([wide('shapes.csv', subjectOf), ages], 'Pair the rows by their order');
    expect(agesOf(dataset)).toEqual(EIGHT);
  });

  test('tables that share out the specimens warn only of one that is in none', async () => {
    const ages = (name, rows) => table(name, 'id,age', ...rows.map((i) => [`s${i}`, i]));
    const warningsWith = async (males) =>
      (await readDataset([wide('shapes.csv', (i) => `s${i}`), ages('f.csv', range(4)), ages('m.csv', males)]))
        .warnings;
    expect(await warningsWith(range(4, 8))).toEqual([]);
    expect(await warningsWith(range(4, 7))).toContain('In m.csv, 1 of 8 specimens have no row: s7.');
  });
});

describe('landmarks in differing orders', () => {
  const filesWith = (labelOf) =>
    EIGHT.map((i) =>
      table(
        `s${i}.csv`,
        'landmark,x,y',
        ...range(5)
          .map((k) => (k + i) % 5)
          .map((k) => [labelOf(i, NAMES[k]), pointsOf(i)[k]]),
      ),
    );

  test.for([(i, name) => `skull_${i}_${name}`, (i, name) => `${name} s${i}`])(
    'match by name where each label carries its specimen’s name (%#)',
    async (labelOf) => {
      const { coordinates, landmarkNames } = await readDataset(filesWith(labelOf));
      expect([...coordinates]).toEqual(ALL);
      expect(landmarkNames).toEqual(NAMES);
    },
  );

  test('do not fall back on order because one file has other names', () =>
    expect(readDataset(filesWith((i, name) => (i === 5 ? `${name}o` : name)))).rejects.toThrow(
      /by label or by order/,
    ));
});

describe('a table that was computed from another', () => {
  const raw = wide('raw.csv', (i) => `s${i}`);

  test('is asked about if it holds the same shapes', async () => {
    const files = [
      raw,
      wide(
        'aligned.csv',
        (i) => `s${i}`,
        (value) => (value / 53 - 0.3).toFixed(4),
      ),
    ];
    expect([...(await answered(files, 'Take out aligned.csv')).coordinates]).toEqual(ALL);
    expect((await answered(files, 'They are more specimens')).count).toBe(16);
  });

  test('is asked about if it is named like a summary', async () => {
    const means = table('Group means.csv', ['id', AXES], ['F', pointsOf(1.5)], ['M', pointsOf(5.5)]);
    expect((await answered([raw, means], 'Take out Group means.csv')).count).toBe(8);
  });

  test('is not a second visit', async () => {
    const later = wide(
      'later.csv',
      (i) => `s${i}`,
      (value, k) => value + (k % 3) / 5,
    );
    expect((await readDataset([raw, later])).count).toBe(16);
  });
});

test.for([
  ['centroid', (i) => [14.6 + i / 5, 15.4]],
  ['utm', (i) => [500_000 + 70 * i, 4_100_000 - 30 * i]],
])('a pair of %s columns among named landmarks is asked about', async ([pair, placeOf]) => {
  const header = [pair, ...NAMES].map((name) => `${String(name)}_x,${String(name)}_y`);
  const files = [table('fish.csv', header, ...EIGHT.map((i) => [placeOf(i), pointsOf(i)]))];
  expect([...(await answered(files, 'Covariates')).coordinates]).toEqual(ALL);
  expect((await answered(files, 'Landmarks')).rows).toBe(6);
});

test('a long table may name each specimen on its first row only', async () => {
  const rows = EIGHT.flatMap((i) =>
    pointsOf(i).map((point, k) => [k === 0 ? [`s${i}`, i === 3 ? '' : i] : ',', k + 1, point]),
  );
  const dataset = await readDataset([table('long.csv', 'id,age,landmark,x,y', ...rows)]);
  expect([...dataset.coordinates]).toEqual(ALL);
  expect(agesOf(dataset)).toEqual([0, 1, 2, NaN, 4, 5, 6, 7]);
});

test('a remark of two cells under a table is a note', async () => {
  const rows = EIGHT.map((i) => [`s${i}`, pointsOf(i)]);
  expect((await readDataset([table('fish.csv', ['id', AXES], ...rows, 'Digitised by,JK')])).count).toBe(8);
});

test.for([
  ['differ in case', (i, k) => (i === 2 ? NAMES[k].toUpperCase() : NAMES[k])],
  ['are padded with zeros', (i, k) => `${i % 2 ? '0' : ''}${k + 1}`],
  ['carry the specimen’s name', (i, k) => `s${i}_${NAMES[k]}`],
  ['count on through the table', (i, k) => 5 * i + k + 1],
])('a long table’s labels may %s', async ([, labelOf]) => {
  const rows = EIGHT.flatMap((i) => pointsOf(i).map((point, k) => [`s${i}`, labelOf(i, k), point]));
  expect([...(await readDataset([table('long.csv', 'id,landmark,x,y', ...rows)])).coordinates]).toEqual(ALL);
});

describe('two tables in one file', () => {
  const shapes = wide('shapes.csv', (i) => `s${i}`);

  test('are refused if the lower has its columns in another order', () => {
    const rows = EIGHT.map((i) => (i < 4 ? [`s${i}`, i, 50] : [`s${i}`, 50, i]));
    const ages = table('ages.csv', 'id,age,mass', ...rows.toSpliced(4, 0, 'id,mass,age'));
    return expect(readDataset([shapes, ages])).rejects.toThrow('line 6 starts a second table');
  });

  test('are asked about if they lie side by side', async () => {
    const both = table('ages.csv', 'id,mass,,id,age', ...EIGHT.map((i) => `s${i},50,,s${7 - i},${7 - i}`));
    expect(agesOf(await answered([shapes, both], 'Use the right one'))).toEqual(EIGHT);
  });
});

test('a column is one across files, whatever its case', async () => {
  const half = (name, rows) =>
    table(`${rows[0]}.csv`, ['id', name, AXES], ...rows.map((i) => [`s${i}`, i, pointsOf(i)]));
  expect(agesOf(await readDataset([half('age', range(4)), half('Age', range(4, 8))]))).toEqual(EIGHT);
});

test('shuffled tags are not paired by order with specimens that have no names', () =>
  expect(
    readDataset([
      table('shapes.csv', AXES, ...EIGHT.map(pointsOf)),
      table('ages.csv', 'tag,age', ...EIGHT.map((i) => [300 + ((3 * i) % 8), 10 * i])),
    ]),
  ).rejects.toThrow(/column tag .* does not show that its rows are in their order/));

test('a preview gives each warning once: as a finding, or else as a caution', async () => {
  const rows = EIGHT.map((i) => [`s${i}`, i === 2 ? 'old' : i, pointsOf(i % 7)]);
  const files = [table('fish.csv', ['id,age', AXES], ...rows)];
  const { findings, cautions, request } = await previewOf(readFiles(files, {}), {});
  expect(findings.map(({ kind }) => kind)).toEqual(['duplicates']);
  expect(cautions).toEqual([expect.stringContaining('Column age cannot be used')]);
  expect(request.dataset.warnings).toEqual([findings[0].message, ...cautions]);
});
