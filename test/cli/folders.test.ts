import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exportedProject } from '../../src/formats/names';
import { pentagons } from '../browser/pentagons';
import { pathOf } from '../helpers';
import { COMMAND } from '../server';

const json = (...words) =>
  JSON.parse(spawnSync(process.execPath, [COMMAND, ...words, '--json'], { encoding: 'utf8' }).stdout);

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'grassmann-lab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('everything that the command exports is known as an export', () => {
  const folder = scratch();
  const data = join(folder, 'pentagons.csv');
  writeFileSync(data, pentagons('abcdefghijklmnop'.split('')));
  const fit = [
    'fit',
    data,
    '--by',
    'age',
    '--groups',
    'sex',
    '--permutations',
    '99',
    '--local',
    '--compare',
    '--predict',
    data,
  ];
  const reduce = ['reduce', data, '--to', '3', '--labels', 'sex', '--classify', '--sequence'];
  for (const words of [fit, reduce])
    expect(exportedProject(json(...words, '--out', join(folder, words[0])).written)).toBe(
      'project.grassmann',
    );
});

test('data is never passed over for a project and a report that lie beside it', () => {
  const [folder, out] = [scratch(), scratch()];
  json('fit', pathOf('expected/lines-3d.csv'), '--by', 'r', '--out', out);
  for (const name of ['project.grassmann', 'report.html']) copyFileSync(join(out, name), join(folder, name));
  writeFileSync(join(folder, 'new.csv'), 'r,x1,x2\n1,1,0\n2,1,1\n3,1,3\n');
  expect(json('fit', folder, '--by', 'r').samples).toBe(3);
});

test('of a folder with a reduction and a fit, each command opens its own', () => {
  const out = scratch();
  const lines = pathOf('expected/lines-3d.csv');
  const reduced = json('reduce', lines, '--to', '2', '--out', out);
  expect(json('fit', out, '--by', 'r').reducedTo).toBeUndefined();
  const fitted = json('fit', lines, '--by', 'r', '--model', 'pairwise', '--out', out);
  expect([json('fit', out).sse, json('reduce', out).r2]).toEqual([fitted.sse, reduced.r2]);
});
