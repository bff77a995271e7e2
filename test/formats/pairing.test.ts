// Files that could be read in two ways give the right one, or a message.
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { selectedRows } from '../../src/analysis/samples/selection';
import { readDataset } from '../../src/formats/read';
import { likelySubject } from '../../src/screening/subjects';
import { textFile } from '../helpers';

const table = (name, header, rows) => textFile(name, [header, ...rows].join('\n'));
const square = (i) => [0, 0, 10 + i / 10, 0, 10, 10, 0, 10 + (i % 3) / 10];
const WIDE = 'x1,y1,x2,y2,x3,y3,x4,y4';
const numbered = (name) =>
  table(
    name,
    `id,${WIDE}`,
    range(1, 9).map((i) => [i, ...square(i)]),
  );
const valuesOf = ({ covariates }, name) => [...covariates.find((column) => column.name === name).values];

test.for([
  ['wide tables', numbered, 'csv'],
  [
    'TPS files',
    (name) =>
      table(
        name,
        '',
        range(8).map(
          (i) =>
            `LM=4\n${square(i)
              .join(' ')
              .replace(/(\S+ \S+) /g, '$1\n')}\nID=s${i}`,
        ),
      ),
    'tps',
  ],
])('IDs that repeat across %s are subjects', async ([, fileOf, ending]) => {
  const visits = [1, 2].map((visit) => fileOf(`visit ${visit}.${String(ending)}`));
  expect(likelySubject(await readDataset(visits)).name).toBe('id');
  expect((await readDataset(visits.slice(1))).covariates).toEqual([]);
});

describe('where two columns match the specimens’ numbers', () => {
  const ages = (header) =>
    table(
      'ages.csv',
      header,
      range(1, 9).map((i) => [i, 9 - i, 10 * (9 - i)]),
    );
  const joined = (header, options) => readDataset([numbered('shapes.csv'), ages(header)], options);

  test('the one called an ID joins, and the data set says so', async () => {
    const dataset = await joined('rank,id,age');
    expect(valuesOf(dataset, 'age')).toEqual([10, 20, 30, 40, 50, 60, 70, 80]);
    expect(dataset.repairs).toEqual(['ages.csv was joined on its column id.']);
  });

  test('it asks if neither is', () =>
    expect(joined('rank,tag,age')).rejects.toThrow(/columns rank and tag both match/));

  test('it asks if the one called an ID matches less well than a row number', () => {
    const rows = range(1, 9).map((i) => [i === 1 ? 80 : 9 - i, i, i]);
    return expect(
      readDataset([numbered('shapes.csv'), table('ages.csv', 'id,row,age', rows)]),
    ).rejects.toThrow(/columns row and id both match/);
  });

  test('a column that is named and absent is refused', () =>
    expect(joined('rank,id,age', { join: 'idd' })).rejects.toThrow('No table has a column idd.'));
});

describe('a signal', () => {
  const signal = (clock, timeAt = String) =>
    table(
      'signal.csv',
      `${clock},a,b,c`,
      range(24).map((k) => [timeAt(k), Math.sin(k), Math.cos(k), k % 5]),
    );
  const windows = { clips: true, window: 12, step: 12 };

  test.for([['time_s'], ['elapsed'], ['timestamp', (k) => `2024-01-01T00:00:${10 + k}`]])(
    'has no channel for its clock %s',
    async (clock) => expect((await readDataset([signal(...clock)], windows)).rows).toBe(3),
  );

  test('takes a value for each frame by the table’s clock, however it is sorted', async () => {
    const rows = range(24).map((frame) => [frame, frame < 12 ? 1 : 5]);
    const dataset = await readDataset([signal('t'), table('n.csv', 'frame,n', rows.toReversed())], windows);
    expect(valuesOf(dataset, 'n')).toEqual([expect.closeTo(1, 9), expect.closeTo(5, 9)]);
  });
});

describe('a long table', () => {
  test('has numbered labels in their numbers’ order', async () => {
    const rows = ['a', 'b'].flatMap((id) => [1, 10, 2].map((k) => [id, `LM${k}`, k, k * k]));
    const { coordinates } = await readDataset([table('long.csv', 'id,landmark,x,y', rows)]);
    expect([...coordinates].slice(0, 6)).toEqual([1, 1, 2, 4, 10, 100]);
  });

  test('takes a covariate from the rows that give it, and names a conflict', async () => {
    const read = (ages) =>
      readDataset([
        table(
          'long.csv',
          'id,age,landmark,x,y',
          ages.map((age, k) => ['ab'[k >> 2], age, k % 4, k, k * k]),
        ),
      ]);
    expect(valuesOf(await read([7, '', '', '', 'NA', 9, 9, 9]), 'age')).toEqual([7, 9]);
    expect((await read([7, 7, 8, 7, 9, 9, 9, 9])).covariates[0].flaw).toBe(
      'specimen a has “7”, and on line 4 “8”.',
    );
  });

  test.for(['bird', 'specimen'])('with no landmark numbers asks what runs of rows are: %s', async (name) => {
    const rows = range(24).map((k) => [`b${k >> 3}`, k % 8 < 4 ? 10 : 20, k % 4, k % 3]);
    const read = (runs) => readDataset([table('long.csv', `${name},age,x,y`, rows)], { runs });
    await expect(read()).rejects.toThrow(/could be specimens, or parts of a specimen/);
    expect((await read('specimens')).count).toBe(6);
    expect((await read('parts')).count).toBe(name === 'bird' ? 1 : 3);
  });
});

describe('a covariate', () => {
  const withAges = (ages) =>
    readDataset([
      table(
        'shapes.csv',
        `age,${WIDE}`,
        ages.map((age, i) => [age, ...square(i)]),
      ),
    ]);

  test('of nines is missing only far from the rest', async () => {
    expect(valuesOf(await withAges([20, -999, 60, 9999]), 'age')).toEqual([20, NaN, 60, NaN]);
    expect(valuesOf(await withAges([200, 999, 600]), 'age')).toEqual([200, 999, 600]);
  });

  test('of nines is missing where it is the only negative, and a doubtful one is warned of', async () => {
    const dataset = await withAges([20, -99, 330, 999]);
    expect(valuesOf(dataset, 'age')).toEqual([20, NaN, 330, 999]);
    expect(dataset.warnings).toEqual([
      expect.stringMatching(/-99 was read as missing/),
      expect.stringMatching(/999 was read as a number/),
    ]);
  });

  test('is found for a specimen that is numbered 999', async () => {
    const ids = [1, 2, 999];
    const dataset = await readDataset([
      table(
        'shapes.csv',
        `id,${WIDE}`,
        ids.map((id, i) => [id, ...square(i)]),
      ),
      table(
        'ages.csv',
        'tag,age',
        ids.map((id, i) => [id, 20 + i]),
      ),
    ]);
    expect([dataset.ids, valuesOf(dataset, 'age')]).toEqual([
      ['1', '2', '999'],
      [20, 21, 22],
    ]);
  });

  test('is filtered by its value, however it is written', async () => {
    const where = [{ column: 'age', values: ['74.0'] }];
    expect(selectedRows(await withAges([20, 74, 60]), { where, exclude: [] })).toEqual([1]);
  });
});

test('a grossly misplaced landmark is warned of', async () => {
  const rows = range(9).map((i) => [`s${i}`, ...square(i).with(4, i === 3 ? 4 : 10)]);
  expect((await readDataset([table('shapes.csv', `id,${WIDE}`, rows)])).warnings).toEqual([
    expect.stringMatching(/misplaced landmark: s3\./),
  ]);
});
