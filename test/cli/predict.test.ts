import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../server';
import { pathOf } from '../shared';

test('--predict gives new samples the repairs of the fitted ones, from files and from their project', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'grassmann-lab-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const [header, ...rows] = readFileSync(pathOf('expected/fits/rid.csv'), 'utf8').trim().split(/\r?\n/);
  const lacking = (row, landmark) =>
    row
      .split(',')
      .toSpliced(1 + 2 * landmark, 2, 'NA', 'NA')
      .join(',');
  writeFileSync(join(cwd, 'all.csv'), [header, ...rows.with(0, lacking(rows[0], 2))].join('\n'));
  writeFileSync(join(cwd, 'new.csv'), [header, rows[4], lacking(rows[4], 2), lacking(rows[4], 6)].join('\n'));
  const json = (words) =>
    JSON.parse(
      spawnSync(process.execPath, [COMMAND, ...words.split(' '), '--json'], { cwd }).stdout.toString(),
    );

  const { predictions, measures, warnings } = json(
    'fit all.csv --by age --missing drop-landmarks --between 3,8 --out out --predict new.csv',
  );
  expect(predictions[1]).toMatchObject({ r: predictions[0].r, distance: predictions[0].distance });
  expect(warnings).toContainEqual(expect.stringMatching(/landmark 6 is missing.*estimate/));
  expect(Object.keys(measures[0])).toEqual(['r', 'distance 3 to 8', 'centroid size']);
  expect(readFileSync(join(cwd, 'out/landmarks.csv'), 'utf8')).toMatch(/^row,number,name\n1,1,\n2,3,\n/);
  expect(json('fit out/project.grassmann --predict new.csv').predictions).toEqual(predictions);
});
