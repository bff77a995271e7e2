import { zipSync } from 'fflate';
import { dump } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { readDataset } from '../../src/formats/read';
import { request, textFile } from '../helpers';

const CLEAN = 'id,age,x1,y1,x2,y2\na,19.5,1.25,2,3,-4.5\nb,40,1234.5,6,7,8\n';
const read = (text) => readDataset([textFile('shapes.csv', text)]);
const essence = ({ ids, coordinates, covariates }) => ({
  ids,
  coordinates: [...coordinates],
  ages: [...covariates[0].values],
});
const WANTED = { ids: ['a', 'b'], coordinates: [1.25, 2, 3, -4.5, 1234.5, 6, 7, 8], ages: [19.5, 40] };

describe('a wide table reads the same with', () => {
  test.for(
    Object.entries({
      'nothing changed': CLEAN,
      'a BOM and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
      'bare CR line ends': CLEAN.replaceAll('\n', '\r'),
      'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replaceAll('.', ','),
      'quoted decimal commas': CLEAN.replace(/-?\d+\.\d+/g, (number) => `"${number.replace('.', ',')}"`),
      'thousands separators': CLEAN.replace('1234.5', '"1,234.5"'),
      'European thousands': CLEAN.replaceAll(',', ';').replaceAll('.', ',').replace('1234', '1.234'),
      tabs: CLEAN.replaceAll(',', '\t'),
      spaces: CLEAN.replaceAll(',', '  '),
      'padded cells': CLEAN.replaceAll(',', ' , '),
      'a title and empty rows': `Skulls, 2024\n\n${CLEAN.replace('\nb', '\n,,,,,\n\nb')}`,
      'a row of units, and one of totals': `${CLEAN.replace('\n', '\n,years,mm,mm,mm,mm\n')}Total,59.5,1235.75,8,10,3.5\n`,
      'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      'upper case': CLEAN.replace(/^.*/, (header) => header.toUpperCase()),
      'empty columns at the end': CLEAN.replaceAll('\n', ',,\n'),
      'a typographic minus': CLEAN.replace('-', '−'),
      'x and y in blocks': 'id,age,LM1x,LM2x,LM1y,LM2y\na,19.5,1.25,3,2,-4.5\nb,40,1234.5,7,6,8\n',
      'R’s row names': 'age,x1,y1,x2,y2\na,19.5,1.25,2,3,-4.5\nb,40,1234.5,6,7,8\n',
    }),
  )('%s', async ([, text]) => expect(essence(await read(text))).toEqual(WANTED));
});

test.for([
  [CLEAN.replace(',6,', ',NaN,'), /in specimen 2 \(b\), landmark 1 is missing/],
  [CLEAN.replace(',7,', ',Infinity,'), /shapes\.csv: line 3, specimen b: x2 \(landmark 2\) is “Infinity”/],
  [CLEAN.replace(',7,', ',1e999,'), /line 3, specimen b: x2/],
  [CLEAN.replace(',7,', ',0x10,'), /line 3, specimen b: x2/],
  ['id,x1,x2\na,"1,234",2\n', /“1,234” could be 1234 or 1\.234/],
  [CLEAN.replace(',y2', ',size'), /no column y2/],
  [`${CLEAN}c,1,2,3,4,5,6,7\n`, /line 4 has 8 cells, and the header names 6/],
  ['a,1\nb,2\n', /no specimens were found/],
  ['id,age\na,1\n', /no specimens were found/],
  ['', /empty/],
])('bad input names its cause: %#', ([text, message]) => expect(read(text)).rejects.toThrow(message));

test('a covariate with a word among its numbers is refused when it is used, with the line', async () => {
  const dataset = await read('r,x1,x2\n1,1,0\n2,1,1\nten,0,1\n');
  expect(() => fit(request(dataset, { by: 'r' }))).toThrow(
    /column r cannot be used as numbers: line 4 has “ten”/,
  );
});

describe('a zip of .lpts with a table', () => {
  const outline = (k) => new TextEncoder().encode(`${k} 0\n1 0\n1 1\n0 2\n`);
  const zip = {
    name: 'all.zip',
    bytes: zipSync({
      'set/s10.lpts': outline(10),
      'set/s2.lpts': outline(2),
      'set/s3.lpts': outline(3),
      '__MACOSX/set/._s2.lpts': outline(0),
      'README.txt': outline(0),
    }),
  };
  const joined = (table) => readDataset([textFile('ages.csv', table), zip]);

  test('joins by whichever column matches, and lists what has no partner', async () => {
    const dataset = await joined('age,file\n70,S10.lpts\n99,s9.lpts\n20,s2.LPTS\n');
    expect(dataset.ids).toEqual(['s2', 's3', 's10']);
    expect([...dataset.covariates[0].values]).toEqual([20, NaN, 70]);
    expect(dataset.warnings).toEqual([
      expect.stringMatching(/1 of 3 specimens have no row: s3/),
      expect.stringMatching(/1 row with no specimen: s9\.lpts/),
    ]);
    expect(fit(request(dataset, { by: 'age' })).warnings).toEqual(['Left out 1 specimen with no age: s3.']);
  });

  test('never joins by row order', () =>
    expect(joined('age\n1\n2\n3\n')).rejects.toThrow(/ages\.csv: no column matches/));

  test('refuses a name that has two values', () =>
    expect(joined('id,age\ns2,1\ns3,2\ns2,3\n')).rejects.toThrow(
      /s2 appears twice with different values of age/,
    ));

  test('is refused if it would unpack past the limit', async () => {
    const bytes = zipSync({ 'huge.lpts': new Uint8Array(257 * 2 ** 20) }, { level: 1 });
    await expect(readDataset([{ name: 'bomb.zip', bytes }])).rejects.toThrow(
      /bomb\.zip: unpacked: 257 megabytes is over the limit of 256/,
    );
  });
});

describe('.npy', () => {
  const values = Float64Array.from({ length: 12 }, (_, k) => k);
  const saved = (edit = (header) => header) => {
    const bytes = Buffer.from(dump(values, [2, 3, 2]));
    const end = bytes.indexOf('\n');
    bytes.write(
      edit(bytes.toString('latin1', 10, end))
        .trimEnd()
        .padEnd(end - 10),
      10,
      'latin1',
    );
    return { name: 'stack.npy', bytes };
  };

  test('is N×n×p, and joins a table by row order', async () => {
    const dataset = await readDataset([saved(), textFile('r.csv', 'r\n0.5\n1.5\n')]);
    expect(dataset).toMatchObject({ kind: 'bases', count: 2, rows: 3, dimensions: 2, coordinates: values });
    expect([...dataset.covariates[0].values]).toEqual([0.5, 1.5]);
  });

  test('may be in Fortran order', async () => {
    const { coordinates } = await readDataset([saved((header) => header.replace('False', 'True'))]);
    expect([...coordinates]).toEqual([0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11]);
  });

  test.for([
    [(header) => header.replace('<f8', '<c16'), /holds c16 values/],
    [(header) => header.replace('<f8', '>f8'), /little-endian/],
    [(header) => header.replace(/\(2, ?/, '(9, '), /cut short/],
    [(header) => header.replace(/\(2, ?/, '(2000000000, '), /12,000,000,000 numbers is over the limit/],
  ])('is refused with its cause: %#', ([edit, message]) =>
    expect(readDataset([saved(edit)])).rejects.toThrow(message),
  );
});
