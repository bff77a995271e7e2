import { expect, file, needsShared, sharedFile, test } from './fixtures';

test('the prediction follows the speed of a fresh clip', async ({ app, page }) => {
  await app.show('highway');
  const predicted = page.locator('.predicted').last();
  for (const speed of [25, 60]) {
    await page.getByLabel('Set its speed').fill(String(speed));
    await expect
      .poll(async () => Math.abs(Number(await predicted.textContent()) - speed), { timeout: 60_000 })
      .toBeLessThan(6);
  }
  await app.click('System');
  await expect(page.locator('.appearances canvas')).toHaveCount(10);
  await expect(page.locator('.eigenvalue')).toHaveCount(10);
});

test('signals give the paper’s plots and its Table 1', async ({ app, page }) => {
  await app.show('sines');
  await app.click('Predictions');
  await expect(page.locator('.predictions .plot svg')).toHaveCount(2);
  await app.click('Directions');
  await expect(page.locator('[data-sample]')).toHaveCount(25);
  await app.unfold('The paper’s Table 1');
  await expect(page.locator('.results tbody th')).toHaveText([
    'Pairwise search',
    'Geodesic',
    'Piecewise',
    'Guessing the mean',
  ]);
});

test('one long recording with a value for each frame is cut into windows', async ({ app, page }) => {
  needsShared('data/crowd');
  await app.open(['data/crowd/frames.npy', 'data/crowd/counts.csv'].map(sharedFile));

  await expect(page.getByRole('dialog')).toContainText('37 windows');
  await app.accept();
  await expect(app.stat('SSE')).toHaveText(/^41[56]\./);
  await expect(page.getByLabel('Hold out').locator(':checked')).toHaveText('5 blocks of time');
});

test('a file that is not a video that the browser can decode is named, with what to do', async ({
  app,
  page,
}) => {
  await app.open([file('holiday.avi', 'RIFF....AVI LIST')]);
  await expect(page.getByRole('alert')).toContainText(/holiday\.avi: it is not an MP4.*Convert it/);
});
