import { range } from 'd3-array';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { seeded } from '../../src/support/random';
import { COMMAND } from '../server';

const folder = mkdtempSync(join(tmpdir(), 'grassmann-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

const MEGABYTE = 2 ** 20;
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>process.stderr.write("\\n"+process.resourceUsage().maxRSS))';

/** The caps are far above what is needed. They catch a hang or an n×n matrix, and measure no speed. */
function capped(megabytes, ...words) {
  const { status, stdout, stderr } = spawnSync(
    // A child's peak memory starts at its parent's, so a small shell stands between.
    'sh',
    ['-c', '"$@"; exit $?', 'sh', process.execPath, '--import', REPORT_MEMORY, COMMAND, ...words, '--json'],
    { encoding: 'utf8', timeout: 110_000, maxBuffer: 64 * MEGABYTE },
  );
  expect(Number(stderr.split('\n').at(-1)) / 1024).toBeLessThan(megabytes);
  return status === 0 ? JSON.parse(stdout) : stderr.split('\n')[0];
}

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function table(specimens, landmarks) {
  const random = seeded(1);
  const point = (k) => [Math.cos, Math.sin].map((f) => (f((6 * k) / landmarks) + random() / 99).toFixed(4));
  const header = ['age', ...range(1, landmarks + 1).map((k) => `x${k},y${k}`)].join();
  const rows = range(specimens).map((i) => [i % 70, ...range(landmarks).map(point)].join());
  return written('shapes.csv', [header, ...rows].join('\n'));
}

/** Signed bytes, so that the file is a stack of bases and stays under the limit on files. */
function stack(count, rows) {
  const header = `{'descr': '|i1', 'fortran_order': False, 'shape': (${count}, ${rows}), }`.padEnd(117);
  const random = seeded(1);
  const pattern = Buffer.from(range(rows + 7).map(() => 1 + 100 * random()));
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, 'latin1');
  return written('lines.npy', Buffer.concat([start, Buffer.alloc(count * rows, pattern)]));
}

test.for([
  [20_000, 4],
  [12, 10_000],
])('%i specimens of %i landmarks are fitted and reduced', ([specimens, landmarks]) => {
  const file = table(specimens, landmarks);
  const size = { samples: specimens, n: landmarks };
  expect(capped(500, 'fit', file, '--by', 'age')).toMatchObject({ ...size, converged: true });
  expect(capped(500, 'reduce', file, '--to', '3')).toMatchObject(size);
});

test.for([
  [20_001, 4, '20,001 specimens is over the limit of 20,000.'],
  [3, 10_001, '10,001 landmarks is over the limit of 10,000.'],
])('%i specimens of %i landmarks are refused', ([specimens, landmarks, message]) => {
  expect(capped(300, 'inspect', table(specimens, landmarks))).toContain(message);
});

test('100 million numbers are fitted, and more are refused', () => {
  const ages = written('ages.csv', ['age', ...range(1000)].join('\n'));
  expect(capped(4000, 'fit', stack(1000, 100_000), ages, '--by', 'age')).toMatchObject({ samples: 1000 });
  expect(capped(500, 'inspect', stack(1000, 100_001))).toContain('100,001,000 numbers is over the limit');
});

test('a file of 256 MB is read, and a larger one is refused unread', () => {
  const file = stack(5, 3);
  truncateSync(file, 256 * MEGABYTE);
  expect(capped(1200, 'inspect', file)).toMatchObject({ specimens: 5 });
  truncateSync(file, 256 * MEGABYTE + 1);
  expect(capped(200, 'inspect', file)).toContain('257 megabytes is over the limit of 256.');
});
