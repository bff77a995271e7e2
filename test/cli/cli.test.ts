import { DOMParser } from 'linkedom';
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectRelative, needs, pathOf } from '../helpers';
import { COMMAND, startServer } from '../server';

const folder = mkdtempSync(join(tmpdir(), 'grassmann-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

function written(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const run = (...words) => spawnSync(process.execPath, [COMMAND, ...words], { encoding: 'utf8' });

function json(...words) {
  const { status, stdout, stderr } = run(...words, '--json');
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

const PROJECT = fileURLToPath(new URL('../fixtures/format-1.grassmann', import.meta.url));
const LINES = pathOf('expected/lines-3d.csv');

test('fits the real outlines joined to their ages', ({ skip }) => {
  needs(skip, 'data/corpus-callosum');
  const files = ['ages.csv', 'cc-shapes.zip'].map((name) => pathOf(`data/corpus-callosum/${name}`));
  expect(run('fit', ...files, '--by', 'age', '--space', 'affine').stdout).toMatch(
    /SSE +0\.331153\n +R² +0\.16904\n/,
  );
  const { samples, n, p, at } = json('fit', ...files, '--by', 'age', '--at', '19,90');
  expect([samples, n, p, at[1].r, at[1].points.length, at[1].points[0].length]).toEqual([
    32, 64, 1, 90, 64, 2,
  ]);
});

test('inspect gives what was read', () => {
  expect(json('inspect', written('two.csv', 'id,age,x1,y1,x2,y2\na,3,1,2,3,4\nb,5,5,6,7,8\n'))).toEqual({
    specimens: 2,
    landmarks: 2,
    dimensions: 2,
    ids: ['a', 'b'],
    covariates: ['age'],
    first: [
      [1, 2],
      [3, 4],
    ],
    warnings: [],
    farthest: [],
    reading: [
      {
        name: join(folder, 'two.csv'),
        role: 'specimens',
        count: 2,
        table: { header: 1, layout: 'wide', dimensions: 2 },
        columns: [
          { name: 'id', role: 'id' },
          { name: 'age', role: 'number' },
          ...['x1', 'y1', 'x2', 'y2'].map((name) => ({ name, role: 'coordinate' })),
        ],
        skipped: [],
      },
    ],
  });
});

test('inspect prints the reading, and a question comes with the options that answer it', () => {
  const files = ['zero-based.tps', 'one-based.csv'].map((name) => `test/expected/formats/${name}`);
  const asked = run('inspect', ...files);
  expect([asked.status, asked.stdout, asked.stderr]).toEqual([
    1,
    expect.stringContaining('zero-based.tps: 6 specimens'),
    expect.stringMatching(/--id-offset 1 +Specimen 0 is its 1/),
  ]);
  expect(run('inspect', ...files, '--id-offset', '1', '--role', 'age=category').stdout).toMatch(
    /joined on ID\n +ID +ID\n +Category +age\n +Pairs +0 ← 1, line 2/,
  );
});

test('fit has the keys that scripts rely on, and the optional ones only when asked', () => {
  const result = json('fit', LINES, '--by', 'r', '--alpha', '1');
  expect(Object.keys(result)).toEqual([
    'samples',
    'space',
    'n',
    'p',
    'sse',
    'energy',
    'r2',
    'by',
    'speed',
    'converged',
    'iterations',
    'warnings',
    'fitMs',
    'terms',
  ]);
  expectRelative(result.energy, 1.5538211507823685);
  const more = json(
    'fit',
    LINES,
    '--by',
    'r',
    '--model',
    'ransac',
    '--folds',
    '3',
    '--permutations',
    '19',
    '--predict',
    LINES,
    '--compare',
  );
  expect(more).toMatchObject({
    permutationP: 0.05,
    outliers: expect.any(Array),
    cvMae: expect.any(Number),
    baselineMae: expect.any(Number),
  });
  expect([more.predictions.length, more.comparison.length]).toEqual([30, 7]);
});

test('a seed gives the same output on any number of threads, and another seed does not', () => {
  const study = (...words) => ({
    ...json(
      'fit',
      LINES,
      '--by',
      'r',
      '--folds',
      '5',
      '--permutations',
      '200',
      '--bootstrap',
      '200',
      ...words,
    ),
    fitMs: 0,
  });
  const alone = study('--threads', '1');
  expect(study('--threads', '3')).toEqual(alone);
  expect(study('--seed', '2').speedInterval).not.toEqual(alone.speedInterval);
});

test('reduce reports both measures, and accuracy when it has labels and folds', () => {
  const result = json('reduce', pathOf('expected/poster-table-1.csv'), '--space', 'subspace', '--to', '3');
  expect(result).toMatchObject({ samples: 50, n: 30, p: 2, m: 3, warnings: [] });
  expectRelative(result.varianceRatio, 0.34123097361111876);
  expect(json('reduce', LINES, '--labels', 'r', '--bins', '2', '--folds', 'loo').cvAccuracy).toBeGreaterThan(
    0.8,
  );
});

test('poster repeats the simulations', () => {
  const { figure2, table1, figure3 } = json('poster', '--samples', '20');
  expect([figure2.length, table1.length, figure3.length]).toEqual([18, 10, 18]);
  expect(figure2[0]).toMatchObject({ noise: 0, r2: expect.closeTo(1, 9) });
});

test('--out writes the exports, and the report’s command repeats the fit', () => {
  const out = join(folder, 'out');
  const first = json(
    'fit',
    LINES,
    '--by',
    'r',
    '--where',
    'r=0.1..',
    '--exclude',
    's9',
    '--model',
    'piecewise',
    '--breaks',
    '0.5',
    '--folds',
    '3',
    '--out',
    out,
  );
  expect(readdirSync(out)).toEqual(['.grassmann-lab', ...first.written.toSorted()]);
  const command = new DOMParser()
    .parseFromString(readFileSync(join(out, 'report.html'), 'utf8'), 'text/html')
    .querySelector('pre').textContent;
  const same = { samples: first.samples, sse: first.sse, cvMae: first.cvMae };
  expect(json(...command.split(' ').slice(1))).toMatchObject(same);
  expect(json('fit', join(out, 'project.grassmann'))).toMatchObject(same);
});

test('--out overwrites nothing but an earlier run', () => {
  const precious = written('specimens.csv', 'mine');
  expect(run('fit', LINES, '--by', 'r', '--out', folder).stderr).toMatch(/would overwrite/);
  expect(readFileSync(precious, 'utf8')).toBe('mine');
});

test('--out clears away an earlier run’s files, but none that was edited', () => {
  const out = join(folder, 'twice');
  const words = ['fit', LINES, '--by', 'r', '--out', out];
  json(...words, '--folds', '3', '--predict', LINES);
  expect(readFileSync(join(out, 'prediction.csv'), 'utf8')).toMatch(/^New sample,Predicted r/);
  writeFileSync(join(out, 'prediction.csv'), 'mine');
  json(...words);
  expect(readdirSync(out)).not.toContain('predicted.svg');
  expect(run(...words, '--predict', LINES).stderr).toMatch(/would overwrite .*prediction\.csv/);
  expect(readFileSync(join(out, 'prediction.csv'), 'utf8')).toBe('mine');
});

test('with groups, the figures show each group’s trend in its own colour', () => {
  const [header, ...rows] = readFileSync(pathOf('expected/poster-table-1.csv'), 'utf8').trim().split(/\r?\n/);
  const table = [`${header},age,site`, ...rows.map((row, i) => `${row},${i},${i % 2 ? 'north' : 'south'}`)];
  const out = join(folder, 'groups');
  json(
    'fit',
    written('sites.csv', table.join('\n')),
    '--by',
    'age',
    '--groups',
    'site',
    '--space',
    'affine',
    '--out',
    out,
  );
  for (const name of ['groups.svg', 'directions.svg']) {
    const svg = readFileSync(join(out, name), 'utf8');
    for (const part of ['>north<', '>south<', 'stroke="#0072b2"', 'stroke="#e69f00"'])
      expect(svg).toContain(part);
  }
});

test('--out keeps a fit and a reduction side by side, and each replaces only its own', () => {
  const out = join(folder, 'both');
  const fitted = json('fit', LINES, '--by', 'r', '--out', out).written;
  const report = readFileSync(join(out, 'report.html'), 'utf8');
  const reduced = json('reduce', LINES, '--to', '2', '--out', out).written;
  expect(json('reduce', LINES, '--to', '2', '--offset', '--out', out).written).toEqual(reduced);
  expect(reduced).toContain('reduce/report.html');
  expect([...fitted, ...reduced].filter((name) => !existsSync(join(out, name)))).toEqual([]);
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toBe(report);
});

test('a folder that holds both the data and its exports gives the same result again', () => {
  const both = join(folder, 'data and exports');
  mkdirSync(both);
  copyFileSync(LINES, join(both, 'lines.csv'));
  const again = () => ({ ...json('fit', both, '--by', 'r', '--compare', '--out', both), fitMs: 0 });
  const first = again();
  json('reduce', both, '--to', '2', '--out', both);
  expect(again()).toEqual(first);
});

test('a folder of exports alone stands for its project, with the samples that were placed', () => {
  const out = join(folder, 'exports alone');
  const newcomer = written('newcomer.csv', 'id,x1,x2,x3\nnew,1,0.2,0.1\n');
  const { sse, predictions } = json('fit', LINES, '--by', 'r', '--predict', newcomer, '--out', out);
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain(`--predict ${newcomer}`);
  expect(json('fit', out)).toMatchObject({ sse, predictions });
});

test('a full disk is a failure', ({ skip }) => {
  skip(!existsSync('/dev/full'), 'This system has no /dev/full.');
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, 'fit', LINES, '--by', 'r'], {
    stdio,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/could not be written \(ENOSPC/)]);
});

test('a question ends with the option that answers it', () => {
  const tps = written('gap.tps', 'LM=4\n10 10\n50 10\n-1 -1\n10 40\nLM=4\n10 10\n50 10\n50 40\n10 40');
  expect(run('inspect', tps).stderr).toMatch(
    /is missing.*Use --missing estimate\|drop-specimens\|drop-landmarks/,
  );
  expect(json('inspect', tps, '--missing', 'estimate').first[2]).toEqual([
    expect.closeTo(50, 5),
    expect.closeTo(40, 5),
  ]);
});

test('a column of repeated subjects is respected unless the rows are declared independent', () => {
  const rows = readFileSync(LINES, 'utf8').trim().split(/\r?\n/);
  const visits = rows.map((row, i) => `${row},${i === 0 ? 'patient' : `p${i % 10}`}`).join('\n');
  const words = ['fit', written('visits.csv', visits), '--by', 'r', '--permutations', '99'];
  const named = json(...words, '--subject', 'patient');
  expect({ ...json(...words), fitMs: 0 }).toEqual({ ...named, fitMs: 0 });
  expect(named).toMatchObject({ subject: 'patient', test: 'sign flips' });
  expect(json(...words, '--independent').subject).toBeUndefined();
  expect(json(...words.slice(0, 4), '--folds', 'loo').subject).toBe('patient');
  expect(json(...words, '--where', 'patient=p1').subject).toBeUndefined();
  expect(run(...words, '--folds', '11').stderr).toMatch(/patient was taken as the subject.*--independent/);
});

test('an undefined R² is null', () => {
  expect(json('fit', written('same.csv', 'r,x1,x2\n1,1,0\n2,-1,0\n'), '--by', 'r').r2).toBeNull();
});

test.for([
  [['fit', join(folder, 'absent.csv'), '--by', 'r'], /absent\.csv: there is no such file/],
  [['fit', LINES, '--by', 'age'], /lines-3d\.csv has no column age\. It has r\./],
  [['fit', LINES, '--by', 'r', '--alpha', 'much'], /--alpha must be a number, 0 or more/],
  [['fit', LINES, '--by', 'r', '--model', 'cubic'], /--model must be one of geodesic/],
  [['fit', LINES, '--by', 'r', '--folds', '31'], /31 folds are more than the 30 samples/],
  [['fit', LINES, '--by', 'r', '--folds', '1'], /--folds must be/],
  [['fit', pathOf('expected/planes-3d.csv'), '--by', 'r'], /orthonormal\. Choose the subspace space/],
  [
    ['fit', pathOf('expected/planes-3d.csv'), '--by', 'r', '--space', 'affine'],
    /triangles have the same affine shape/,
  ],
  [['reduce', LINES], /needs --to/],
  [['fit', LINES, '--by', 'age', '--by', 'r'], /--by is given twice/],
  [['fit', LINES, '--by', 'r', '--compare', '--compare'], /--compare is given twice/],
  [
    ['fit', LINES, '--by', 'r', '--threshold', '0.1'],
    /--threshold does not apply here: it is for --model ransac/,
  ],
  [['fit', LINES, '--by', 'r', '--states', '3'], /--states does not apply here: it is for --space dynamics/],
  [['fit', LINES, '--by', 'r', '--offset'], /--offset does not apply here: it is for a reduction, with --to/],
  [['fit', LINES, '--by', 'r', '--where', 'r'], /--where must be a list of filters/],
  [['reduce', LINES, '--to', '2', '--folds', '5'], /--folds does not apply here/],
  [['fit', LINES, '--by', 'r', '--subject', 'nope'], /has no column nope/],
  [['fit', LINES, '--by', 'r', '--sigma', '1e-200'], /--sigma must be at least/],
  [
    ['fit', pathOf('expected/planes-3d.csv'), '--by', 'r', '--space', 'kendall', '--between', '1,9'],
    /no landmark 9/,
  ],
  [['fit', PROJECT, '--mirrored', 'fix'], /--mirrored is for reading files/],
  [['fit', PROJECT, LINES, '--by', 'r'], /opened with no other file/],
  [['--data', folder], /has no cc-shapes\.zip/],
])('bad input exits 1 with one message: %#', ([words, message]) => {
  const { status, stdout, stderr } = run(...words);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});

describe('the server', () => {
  const statusOf = (url, path, headers) =>
    new Promise((resolve, reject) =>
      get(url, { path, headers }, (response) => resolve(response.resume().statusCode)).on('error', reject),
    );

  test('serves the app and the outlines’ archive on loopback, and nothing else', async () => {
    const data = mkdtempSync(join(folder, 'data-'));
    for (const name of ['cc-shapes.zip', 'private.csv']) writeFileSync(join(data, name), 'content');
    const { url, stop } = await startServer('--data', data);
    onTestFinished(stop);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const paths = ['/', '/data/cc-shapes.zip', '/data/private.csv', '/../cli/main.js'];
    expect(await Promise.all(paths.map((path) => statusOf(url, path)))).toEqual([200, 200, 404, 404]);
    expect(await statusOf(url, '/', { host: 'elsewhere.example' })).toBe(403);
  });

  test('says so when its port is in use', async () => {
    const { url, stop } = await startServer();
    onTestFinished(stop);
    expect(run('--port', new URL(url).port)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/is in use/),
    });
  });
});

test('the first line says how many specimens a filter leaves', () => {
  const words = ['fit', LINES, '--by', 'r'];
  const filtered = [...words, '--where', 'r=0..0.5'];
  expect(run(...words).stdout).not.toContain('used');
  expect(run(...filtered).stdout.split('\n')[0]).toContain(`; ${json(...filtered).samples} used`);
});
