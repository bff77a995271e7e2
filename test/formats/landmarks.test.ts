import fc from 'fast-check';
import { range } from 'd3-array';
import { strToU8, zipSync } from 'fflate';
import { dump } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { numbersOf } from '../../src/datasets/columns';
import { withSizes } from '../../src/datasets/sizes';
import { shapesCsv, shapesTps } from '../../src/export/tables';
import { readDataset } from '../../src/formats/read';
import { fromRows } from '../../src/linalg/matrix';
import { textFile } from '../helpers';

const A = [
  [1.5, 2, 3],
  [4, -5, 6],
  [7, 8, 9.25],
  [0, 1, 0],
];
const B = [
  [2, 2, 3],
  [4, -4, 6],
  [7, 9, 9],
  [1, 1, 0],
];
const lines = (shape, separator = ' ') => shape.map((row) => row.join(separator)).join('\n');
const each = (ending, write) => [textFile(`a${ending}`, write(A)), textFile(`b${ending}`, write(B))];
const longRows = (id, shape) => shape.map((row, k) => [id, k + 1, ...row].join());

function workbook(rows) {
  const cell = (value, k, row) =>
    `<c r="${'ABCDEFGHIJKLMNOP'[k]}${row}"${typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return zipSync({
    'xl/workbook.xml': strToU8(
      `<workbook ${main} xmlns:r="${relations}"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="rId1" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': strToU8(
      `<worksheet ${main}><sheetData>${rows.map((row, k) => `<row r="${k + 1}">${row.map((value, j) => cell(value, j, k + 1)).join('')}</row>`).join('')}</sheetData></worksheet>`,
    ),
  });
}

const WIDE_HEADER = ['id', ...range(1, 5).flatMap((k) => [`x${k}`, `y${k}`, `z${k}`])];

/** The same two specimens in every format. */
const SAMPLES = {
  TPS: [textFile('s.tps', `LM3=4\n${lines(A)}\nID=a\nLM3=4\n${lines(B)}\nID=b`)],
  'TPS with a curve, a scale and decimal commas': [
    textFile(
      's.TPS',
      [A, B]
        .map(
          (shape, k) =>
            `lm3=1\n${lines([shape[0].map((v) => 2 * v)])}\ncurves=1\npoints=3\n${lines(shape.slice(1).map((row) => row.map((v) => 2 * v)))}\nid=${'ab'[k]}\nscale=0.5`,
        )
        .join('\r\n')
        .replaceAll('.', ','),
    ),
  ],
  NTSYS: [textFile('s.nts', `" two\n1 2L 12 0 dim=3\na b\n${lines(A)}\n${lines(B)}`)],
  'NTSYS with labels at the ends': [
    textFile('s.nts', `1 2E 12 1 -99 DIM=3\n${A.flat().join(' ')} a\n${B.flat().join(' ')} b`),
  ],
  Morphologika: [
    textFile(
      's.txt',
      `[individuals]\n2\n[landmarks]\n4\n[dimensions]\n3\n[names]\na\nb\n[rawpoints]\n'a\n${lines(A)}\n'b\n${lines(B)}\n[wireframe]\n1 2`,
    ),
  ],
  MorphoJ: [
    textFile(
      's.txt',
      lines(
        [
          ['Id', ...range(1, 13).map((k) => `RawCoord${k}`)],
          ['a', ...A.flat()],
          ['b', ...B.flat()],
        ],
        '\t',
      ),
    ),
  ],
  'MorphoJ with no header': [
    textFile(
      's.txt',
      lines(
        [
          ['a', ...A.flat()],
          ['b', ...B.flat()],
        ],
        '\t',
      ),
    ),
  ],
  fcsv: each(
    '.fcsv',
    (shape) =>
      `# CoordinateSystem = LPS\n# columns = id,x,y,z\n${lines(
        shape.map((row) => ['p', ...row]),
        ',',
      )}`,
  ),
  'a mix of LPS and RAS': [
    textFile(
      'a.mrk.json',
      JSON.stringify({ markups: [{ controlPoints: A.map((position) => ({ position })) }] }),
    ),
    textFile(
      'b.fcsv',
      `# CoordinateSystem = 0\n${lines(
        B.map(([x, y, z]) => ['p', -x, -y, z]),
        ',',
      )}`,
    ),
  ],
  pts: each('.pts', (shape) => `Version 1.0\n4\n${lines(shape.map((row, k) => [`S00${k}`, ...row]))}`),
  particles: each('.particles', lines),
  'a table for each specimen': each('.csv', (shape) => `X,Y,Z\n${lines(shape, ',')}`),
  'the same with no header': each('.csv', (shape) => lines(shape, ',')),
  'a long table, out of order': [
    textFile(
      's.csv',
      ['specimen,landmark,x,y,z', ...longRows('a', A).toReversed(), ...longRows('b', B)].join('\n'),
    ),
  ],
  xlsx: [
    { name: 's.xlsx', bytes: workbook([['Skulls'], WIDE_HEADER, ['a', ...A.flat()], ['b', ...B.flat()]]) },
  ],
  npy: [A, B].map((shape, k) => ({
    name: `${'ab'[k]}.npy`,
    bytes: new Uint8Array(dump(Float64Array.from(shape.flat()), [4, 3])),
  })),
};

describe.for(Object.entries(SAMPLES))('%s', ([, files]) => {
  test('gives the specimens', async () => {
    const { ids, coordinates, dimensions } = await readDataset(files, { dimensions: 3 });
    expect({ ids, dimensions, coordinates: Array.from(coordinates, (value) => value + 0) }).toEqual({
      ids: ['a', 'b'],
      dimensions: 3,
      coordinates: [A, B].flat(2),
    });
  });

  test('when mangled, is read or refused with a message that names a file', async () => {
    const inserts = [
      '',
      '\n',
      '-',
      '9999999999',
      '"',
      ',',
      '\0',
      'LM=',
      'e999',
      '[',
      'NA',
      '\t',
      '=',
      'é',
    ].map((text) => strToU8(text));
    const mangling = fc.array(
      fc.record({ at: fc.nat(), cut: fc.nat(12), insert: fc.constantFrom(...inserts) }),
      { minLength: 1, maxLength: 4 },
    );
    const property = fc.asyncProperty(mangling, async (changes) => {
      const bytes = changes.reduce(
        (own, { at, cut, insert }) =>
          Uint8Array.from([
            ...own.slice(0, at % (own.length + 1)),
            ...insert,
            ...own.slice((at % (own.length + 1)) + cut),
          ]),
        files[0].bytes,
      );
      const outcome = await readDataset([{ ...files[0], bytes }, ...files.slice(1)], { dimensions: 3 }).catch(
        (error) => error,
      );
      if (outcome instanceof Error)
        expect(outcome).toMatchObject({
          name: 'InputError',
          message: expect.stringMatching(/^([abs]\.\w|2 files)/),
        });
      else expect(outcome.coordinates.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test.for([
  ['csv', (shapes) => shapesCsv({}, ['age'], shapes)],
  ['tps', (shapes) => shapesTps({}, shapes)],
])('writing and then reading %s returns the same data', async ([ending, write]) => {
  const value = fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((own) => own + 0);
  const specimensOf = ([count, rows, dimensions]) =>
    fc
      .array(fc.uniqueArray(value, { minLength: rows * dimensions, maxLength: rows * dimensions }), {
        minLength: count,
        maxLength: count,
      })
      .map((all) => ({ all, dimensions }));
  const property = fc.asyncProperty(
    fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 3, max: 6 }), fc.constantFrom(2, 3))
      .chain(specimensOf),
    fc.stringMatching(/^[a-zé][a-z ,;"é]{0,6}[a-z]$/),
    async ({ all, dimensions }, name) => {
      const shapes = all.map((flat, i) => ({
        id: `${name}${i}`,
        values: [i],
        shape: fromRows(range(0, flat.length, dimensions).map((k) => flat.slice(k, k + dimensions))),
      }));
      const { ids, coordinates } = await readDataset([textFile(`out.${String(ending)}`, write(shapes))]);
      expect([ids, [...coordinates]]).toEqual([shapes.map(({ id }) => id), all.flat()]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('TPS', () => {
  const read = (text, options) => readDataset([textFile('s.tps', text)], options);

  test('−1 −1 among pixel coordinates is missing, and in a centred shape is a position', async () => {
    await expect(read('LM=4\n10 10\n50 10\n-1 -1\n10 40')).rejects.toThrow(
      /landmark 3 is missing \(coded -1 -1\)/,
    );
    expect([...(await read('LM=4\n-1 -1\n5 -1\n1 4\n-5 2')).coordinates]).toEqual([
      -1, -1, 5, -1, 1, 4, -5, 2,
    ]);
  });

  test('with a SCALE that is empty or absent for some, reads, and sizes are not comparable', async () => {
    const dataset = await read(
      ['SCALE=0.5', 'SCALE=', ''].map((scale) => `LM=3\n0 0\n4 0\n0 2\n${scale}\n`).join(''),
    );
    expect(dataset.warnings).toEqual(
      [/Only 1 of 3 specimens have a SCALE/, /3 repeats 2/].map((text) => expect.stringMatching(text)),
    );
    expect(() => numbersOf(withSizes(dataset), 'centroid-size')).toThrow(/not comparable/);
  });

  test('a header that claims two billion landmarks is refused', () =>
    expect(read('LM=2000000000\n1 2')).rejects.toThrow(
      /line 1: 2,000,000,000 landmarks is over the limit of 10,000/,
    ));

  test('joins on image names where IDs repeat, and never on a column of row numbers', async () => {
    const tps = textFile(
      's.tps',
      ['B', 'A'].map((name) => `LM=3\n0 0\n4 0\n0 2\nIMAGE=C:\\photos\\${name}.JPG\nID=1\n`).join(''),
    );
    const { covariates } = await readDataset([tps, textFile('t.csv', 'photo,age\na,1\nb,2\n')]);
    expect([...covariates[0].values]).toEqual([2, 1]);
    await expect(readDataset([tps, textFile('t.csv', ',age\n1,30\n2,40\n')])).rejects.toThrow(
      /no column matches/,
    );
  });
});

test.for([
  [
    ['2020-01-01', '2020-07-02'],
    [2020, 2020.5],
  ],
  [
    ['01/01/2020', '31/12/2020'],
    [2020, 2021],
  ],
  [
    ['1/1/2020', '12/31/2020'],
    [2020, 2021],
  ],
  [
    ['01.01.2020', '02.07.2020'],
    [2020, 2020.5],
  ],
  [['01/02/2020', '03/04/2020'], /day or the month first/],
])('dates %j', async ([cells, wanted]) => {
  const dataset = await readDataset([
    textFile('d.csv', `id,day,x1,x2\n${cells.map((cell, k) => `s${k},${cell},1,2`).join('\n')}`),
  ]);
  if (Array.isArray(wanted))
    expect([...numbersOf(dataset, 'day')]).toEqual(wanted.map((year) => expect.closeTo(year, 2)));
  else expect(() => numbersOf(dataset, 'day')).toThrow(wanted);
});
