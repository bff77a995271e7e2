import { readFileSync } from 'node:fs';
import { OASIS } from '../../src/datasets/oasis';
import { expect, file, needsShared, pathOf, test } from './fixtures';

const ZIP = 'data/corpus-callosum/cc-shapes.zip';

async function expectRealFit(app, page) {
  await expect(app.stat('SSE')).toHaveText('0.331153');
  await expect(app.stat('R²')).toHaveText('0.16904');
  await expect(page.getByText(/ages are inferred/)).toBeVisible();
  await expect(page.locator('.badge')).toHaveCount(0);
}

test('the dropped zip gives the real fit, which thins to 0.70 of its area', async ({ app, page }) => {
  needsShared(ZIP);
  await app.drop([{ name: 'cc-shapes.zip', buffer: readFileSync(pathOf(ZIP)) }]);
  await expectRealFit(app, page);
  await expect(page.locator('.headline')).toHaveText('19 yearsarea 1.00 of that at 19');
  await page.getByRole('slider', { name: 'age' }).press('End');
  await expect(page.locator('.headline')).toHaveText('90 yearsarea 0.70 of that at 19');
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
  await app.drop([{ name: 'planes.csv', buffer: readFileSync(pathOf('expected/planes-3d.csv')) }]);
  await expect(app.stat('SSE')).toHaveText('0.642258');
  await app.show('lines2d');
  await app.show('own');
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
  await expect(app.stat('SSE')).toHaveText(before);
});
