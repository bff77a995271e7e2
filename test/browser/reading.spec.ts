import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { OASIS } from '../../src/formats/oasis';
import { expect, file, needsShared, pathOf, test, violationsIn } from './fixtures';

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const pointsOf = (i) => [
  [0, 0],
  [10 + i, i % 2],
  [12, 9 + (i % 3)],
  [7, 14],
  [2 + i / 2, 12],
  [-2, 6],
];
const TPS = file(
  'wings.tps',
  EIGHT.map(
    (i) =>
      `LM=6\n${pointsOf(i)
        .map((point) => point.join(' '))
        .join('\n')}\nID=w${i}`,
  ).join('\n'),
);
const ages = (name, scale, column = 'Age') =>
  file(name, [`id,${column}`, ...EIGHT.toReversed().map((i) => `w${i},${scale * (i + 1)}`)].join('\n'));

const dialogOf = (page) => page.getByRole('dialog');
const entries = (page) => page.getByLabel('Data set').locator('option', { hasText: 'wings' });

async function reload(app, page) {
  await expect(page.locator('.buttons[aria-busy=false]')).toBeVisible();
  await page.reload();
  await app.settled();
}

/** Waits for the files to be read again after a change. */
async function choose(app, page, label, option) {
  await app.pick(label, option);
  await expect(page.getByLabel(label, { exact: true }).locator(':checked')).toHaveText(option);
}

test('a table of no convention opens by clicks, and the report’s command repeats it', async ({
  app,
  page,
}, info) => {
  const rows = EIGHT.map((i) => [
    100 + i,
    3 * i + 1,
    1 + (i % 2),
    ...[0, 1].flatMap((axis) => pointsOf(i).map((point) => point[axis])),
    5,
  ]);
  const text = [
    `exported,by,${'a,'.repeat(13)}z`,
    'tag,days,pen,a,b,c,d,e,f,g,h,i,j,k,l,batch',
    ...rows,
  ].join('\n');
  const path = info.outputPath('odd table.csv');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  await app.open(path);
  await expect(page.getByRole('alert')).toContainText('Say which columns are coordinates');
  await choose(app, page, 'Header', 'Line 2: tag, days, pen, a, b, c, d, e, f, g, h, i, j, k…');
  await choose(app, page, 'First coordinate', 'a');
  await choose(app, page, 'Last coordinate', 'l');
  await expect(page.getByRole('alert')).toContainText('could be 6 landmarks in 2D or 4 in 3D');
  await choose(app, page, 'Landmarks are', '2D');
  await choose(app, page, 'Order', 'x x … y y …');
  await choose(app, page, 'Role of tag', 'ID');
  await app.click('Read pen as categories');
  await expect(dialogOf(page)).toContainText('pen 2 categories');
  expect(await violationsIn(page)).toEqual([]);
  await app.accept();
  const shown = Number(await app.stat('R²').textContent());

  await app.click('Export');
  const report = (await app.saved('Report, with methods as HTML')).buffer.toString();
  const command = await page.evaluate(
    (html) =>
      /grassmann-lab fit.*/.exec(
        new DOMParser().parseFromString(html, 'text/html').querySelector('pre').textContent,
      )[0],
    report,
  );
  const run = (line) =>
    JSON.parse(
      execFileSync(
        'sh',
        [
          '-c',
          `${line.replace('grassmann-lab', `node '${resolve(join('dist', 'cli', 'main.js'))}'`)} --json`,
        ],
        { cwd: dirname(path), encoding: 'utf8' },
      ),
    );
  expect(run(command).r2).toBeCloseTo(shown, 4);
  const read = run(
    command.replace(' fit ', ' inspect ').replace(/ --(space|by|predictor|permutations|folds)\b(?!-).*/, ''),
  );
  expect([read.ids[0], read.first]).toEqual(['100', pointsOf(0)]);
});

test('after a reload, a table joins, a corrected one replaces it, and the data stays one entry', async ({
  app,
  page,
}) => {
  await app.open([TPS]);
  await app.accept();
  await reload(app, page);
  await app.drop([ages('ages.csv', 1)]);
  await expect(dialogOf(page)).toContainText('Covariates for 8 of 8 specimens, joined on id');
  await app.click('Pairs');
  await expect(dialogOf(page)).toContainText('w0 ← w0, line 9');
  expect(await violationsIn(page)).toEqual([]);
  await app.accept();
  await reload(app, page);

  for (const [name, scale] of [
    ['ages fixed.csv', 10],
    ['ages fixed.csv', 100],
  ]) {
    await app.drop([ages(name, scale)]);
    await expect(dialogOf(page)).toContainText(`Age numbers, ${scale} to ${8 * scale}`);
    await expect(dialogOf(page)).not.toContainText('Age (2)');
    await app.accept();
  }
  await reload(app, page);
  await app.click('Review import');
  await expect(dialogOf(page)).not.toContainText('ages.csv');
  await app.click('Take out ages fixed.csv');
  await expect(dialogOf(page)).toContainText('None yet');
  await app.accept();
  await reload(app, page);
  await expect(entries(page)).toHaveCount(1);
});

test('a table waits for its landmarks, also while other data is open', async ({ app, page }) => {
  await app.open([file('other.tps', TPS.buffer.toString().replaceAll('ID=w', 'ID=q'))]);
  await app.accept();
  await app.drop([ages('ages.csv', 1)]);
  await expect(page.getByRole('button', { name: 'Join it to other.tps' })).toBeVisible();
  await app.drop([TPS, file('notes.txt', 'Digitised in spring.\nAsk about the left wings\n')]);
  await expect(dialogOf(page)).toContainText('Age numbers, 1 to 8');
  await expect(page.getByRole('region', { name: 'notes.txt' })).toContainText('Not used');
  await app.accept();
  await expect(app.sentence).toContainText(/^Age explains/);
});

test('data from a project can be reviewed, and its table replaced', async ({ app, page }) => {
  await app.open([TPS, ages('ages.csv', 1)]);
  await app.accept();
  await app.click('Export');
  const project = await app.saved('Project: data and settings as FILE');
  await app.click('Close');
  await app.open([project]);
  await expect(entries(page)).toHaveCount(2);
  await reload(app, page);
  await app.click('Review import');
  await expect(page.getByLabel('Role of Age')).toHaveValue('number');
  await app.accept();
  await app.drop([ages('new.csv', 10)]);
  await expect(dialogOf(page)).toContainText('Age numbers, 10 to 80');
  await app.accept();
  await reload(app, page);
  await app.click('Review import');
  await expect(dialogOf(page)).toContainText('Age numbers, 10 to 80');
  await expect(entries(page)).toHaveCount(2);
});

test('the real outlines take a table of ages in place of the inferred ones', async ({ app, page }) => {
  const zip = 'data/corpus-callosum/cc-shapes.zip';
  needsShared(zip);
  await page.route(OASIS.url, (route) =>
    route.fulfill({ path: pathOf(zip), headers: { 'access-control-allow-origin': '*' } }),
  );
  await app.click('Get the real 32');
  await expect(page.getByRole('button', { name: 'Review import' })).toBeVisible();
  const rows = Array.from({ length: 32 }, (_, i) => `cc.${String(i).padStart(2, '0')},${i + 1}`);
  await app.drop([file('ages.csv', ['id,age', ...rows].join('\n'))]);
  await expect(dialogOf(page)).toContainText('age numbers, 1 to 32');
  await app.accept();
  await expect(page.getByText(/ages are inferred/)).toHaveCount(0);
});

test('one short recording gets short windows, and none once more are added', async ({ app, page }) => {
  const signal = (name, speed) =>
    file(
      name,
      ['a,b,c', ...Array.from({ length: 30 }, (_, k) => [1, 2, 3].map((j) => Math.sin(speed * k + j)))].join(
        '\n',
      ),
    );
  await app.open([signal('one.csv', 0.3)]);
  await page.getByLabel('These are recordings over time').check();
  await page.getByLabel('Cut into sliding windows').check();
  await expect(page.getByLabel('Frames in a window')).toHaveValue('10');
  await expect(page.getByRole('button', { name: 'Use this data' })).toBeEnabled();
  await dialogOf(page)
    .locator('input[type=file]')
    .setInputFiles([signal('two.csv', 0.4), signal('three.csv', 0.5)]);
  await expect(page.getByLabel('Cut into sliding windows')).not.toBeChecked();
  await expect(dialogOf(page)).toContainText('3 clips of 3 channels');
});
