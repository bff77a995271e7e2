import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { expectRelative, pathOf } from '../helpers';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'grassmann-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** `npm test` has just built it, and other tests are using that build. */
function tarball() {
  const printed = run(ROOT, 'npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder);
  return join(folder, JSON.parse(printed)[0].filename);
}

/** A repository of the source as it is now, committed or not. */
function gitUrl() {
  const copy = join(folder, 'repository');
  for (const name of run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
    '\0',
  ))
    if (name && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), join(copy, name));
  run(copy, 'git', 'init');
  run(copy, 'git', 'add', '.');
  run(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Copy');
  return `git+${pathToFileURL(copy).href}`;
}

describe.for([tarball, gitUrl].map((source) => ({ name: source.name, source })))(
  'installed from $name',
  ({ name, source }) => {
    const home = join(folder, name);
    const command = join(home, 'node_modules/.bin/grassmann-lab');

    beforeAll(() => {
      mkdirSync(home);
      writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
      run(home, 'npm', 'install', '--prefer-offline', '--no-audit', source());
    }, 900_000);

    test('the command fits a file', () => {
      const printed = run(home, command, 'fit', pathOf('expected/lines-3d.csv'), '--by', 'r', '--json');
      expectRelative(JSON.parse(printed).sse, 0.528226);
    });

    test('the command serves the app', async () => {
      const child = spawn(command, ['--port', '0'], { cwd: home });
      onTestFinished(() => void child.kill());
      const [url] = /http\S+/.exec(String(await once(child.stdout, 'data')));
      const [, script] = /src="(.*?\.js)"/.exec(await (await fetch(url)).text());
      expect((await fetch(new URL(script, url))).status).toBe(200);
    });

    test('the manual’s example prints what its comments say', () => {
      const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'));
      writeFileSync(join(home, 'example.js'), example);
      expect(run(home, process.execPath, 'example.js').trim().split('\n')).toEqual(
        Array.from(example.matchAll(/\); \/\/ (.*)/g), ([, printed]) => printed),
      );
    });

    test('the types need no DOM, and catch a wrong setting', () => {
      const lines = [
        "import { fit, simulate } from 'grassmann-lab';",
        "export const sse: number = fit(simulate('lines2d'), { by: 'time' }).sse;",
        '// @ts-expect-error',
        "fit(simulate('lines2d'), { by: 'time', model: 'wavelet' });",
      ];
      writeFileSync(join(home, 'typed.ts'), lines.join('\n'));
      const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--lib', 'es2023'];
      expect(run(home, join(ROOT, 'node_modules/.bin/tsc'), ...options, 'typed.ts')).toBe('');
    });
  },
);

test('the scripts that the page loads come to at most 200 kB gzipped', () => {
  const built = (name) => readFileSync(join(ROOT, 'dist/app', name));
  const sizes = Array.from(
    String(built('index.html')).matchAll(/"([^"]*\.js)"/g),
    ([, name]) => gzipSync(built(name)).length,
  );
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(200_000);
});
