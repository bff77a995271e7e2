import { OASIS } from '../../src/formats/oasis';
import { expect, file, needsShared, pathOf, sharedFile, test } from './fixtures';

const ZIP = 'data/corpus-callosum/cc-shapes.zip';

async function expectRealFit(app, page) {
  await expect(app.stat('SSE')).toHaveText('0.331153');
  await expect(app.stat('R²')).toHaveText('0.16904');
  await expect(page.getByText(/ages are inferred/)).toBeVisible();
  await expect(page.locator('.badge')).toHaveCount(0);
}

test('the dropped zip gives the real fit, which thins to 0.84 of its area, and 0.70 at a common size', async ({
  app,
  page,
}) => {
  needsShared(ZIP);
  await app.drop([sharedFile(ZIP)]);
  await expectRealFit(app, page);
  await expect(page.locator('.headline')).toHaveText('19 yearsarea 1.00 of that at 19');
  await page.getByRole('slider', { name: 'age' }).press('End');
  await expect(page.locator('.headline')).toHaveText('90 yearsarea 0.84 of that at 19');
  await page.getByLabel('Size', { exact: true }).uncheck();
  await expect(page.locator('.headline')).toContainText('and 0.70 at a common size');
});

test('one click downloads the real outlines, and the next visit has them cached', async ({ app, page }) => {
  needsShared(ZIP);
  let downloads = 0;
  await page.route(OASIS.url, (route) => {
    downloads++;
    return route.fulfill({ path: pathOf(ZIP), headers: { 'access-control-allow-origin': '*' } });
  });
  await app.click('Get the real 32');
  await expectRealFit(app, page);
  await expect(app.sentence).toContainText('p');
  await expect(app.stat('Held-out error')).toBeVisible();
  await page.reload();
  await app.show('real');
  await expectRealFit(app, page);
  expect(downloads).toBe(1);
});

test('a download with the wrong checksum is refused, and says what to do', async ({ app, page }) => {
  await page.route(OASIS.url, (route) =>
    route.fulfill({ body: Buffer.alloc(OASIS.bytes), headers: { 'access-control-allow-origin': '*' } }),
  );
  await app.click('Get the real 32');
  await expect(page.getByRole('alert')).toContainText(/did not match their checksum.*drop it on this page/);
  await expect(page.locator('.badge')).toHaveText('simulated');
});

test('a wide CSV of one’s own is fitted, and is still there after a look at other data', async ({
  app,
  page,
}) => {
  await app.drop([sharedFile('expected/planes-3d.csv')]);
  await app.accept();
  await expect(app.stat('SSE')).toHaveText('0.642258');
  await app.show('lines2d');
  await app.show({ label: 'planes-3d.csv' });
  await expect(app.stat('SSE')).toHaveText('0.642258');
  await expect(page.getByLabel('Space', { exact: true }).locator(':checked')).toHaveText('Subspace');
});

test('bad input names the file, the specimen and the cause, and the data on screen stays', async ({
  app,
  page,
}) => {
  const before = await app.stat('SSE').textContent();
  const header = 'id,age,x1,y1,x2,y2,x3,y3,x4,y4\na,1,0,0,1,0,1,1,0,1\n';
  await app.open([file('words.csv', `${header}<b>b</b>,2,0,0,1,oops,1,1,0,1`)]);
  await expect(page.getByRole('alert')).toContainText(
    'words.csv: line 3, specimen <b>b</b>: y2 (landmark 2) is “oops”',
  );
  await expect(page.getByRole('button', { name: 'Use this data' })).toBeDisabled();
  await app.click('Close');
  await expect(app.stat('SSE')).toHaveText(before);
});

const SQUARES = [0, 1, 2, 3, 4, 5]
  .map((k) => `LM=5\n10 10\n${60 + 3 * k} 10\n60 ${50 + k}\n${k === 2 ? '-1 -1' : '30 70'}\n10 50\nID=w${k}`)
  .join('\n');

test('a missing landmark is shown, settled with one click, and unsettled with another', async ({
  app,
  page,
}) => {
  await app.open([file('wings.tps', SQUARES)]);
  await expect(page.locator('.finding')).toContainText(
    'in specimen 3 (w2), landmark 4 is missing (coded -1 -1)',
  );
  const use = page.getByRole('button', { name: 'Use this data' });
  await app.click('Drop the specimens');
  await expect(page.getByRole('dialog')).toContainText('5 specimens of 5 landmarks');
  await app.click('Undecided');
  await expect(use).toBeDisabled();
  await app.click('Estimate');
  await app.accept();
  await expect(page.getByText(/^6 specimens of 5 landmarks/)).toBeVisible();

  // A table that is pasted later joins the specimens that are open.
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    `wing\tage\n${[5, 4, 3, 2, 1, 0].map((k) => `w${k}\t${10 * k}`).join('\n')}`,
  );
  await expect(page.getByRole('dialog')).toContainText('age numbers, 0 to 50');
  await app.accept();
  await expect(app.sentence).toContainText(/^Age explains 9\d/);
});

test('where 2D and 3D both fit, it asks', async ({ app, page }) => {
  await app.open([file('flat.nts', '1 2 12 0\n0 0 1 0 2 1 1 2 0 2 -1 1\n0 0 1 0 2 1 1 3 0 2 -1 1')]);
  await expect(page.getByRole('alert')).toContainText('could be 6 landmarks in 2D or 4 in 3D');
  await app.click('2D landmarks');
  await expect(page.getByRole('dialog')).toContainText('2 specimens of 6 landmarks in 2D');
});

test('a table dropped on open specimens gives the covariate, and keeps the other settings', async ({
  app,
  page,
}) => {
  const record = (i) => `LM=4\n0 0\n${10 + i} 0\n10 ${10 + (i % 3)}\n0 10\nID=s${i}`;
  const specimens = [1, 2, 3, 4, 5, 6];
  await app.open([file('own.tps', specimens.map(record).join('\n'))]);
  await app.accept();
  await app.pick('Space', 'Affine shape');
  await app.open([file('ages.csv', ['id,age', ...specimens.map((i) => `s${i},${10 * i}`)].join('\n'))]);
  await app.accept();
  await expect(page.getByLabel('Along').locator(':checked')).toHaveText('age');
  await expect(page.getByLabel('Space', { exact: true }).locator(':checked')).toHaveText('Affine shape');
});
