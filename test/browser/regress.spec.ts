import { expect, file, sharedFile, test } from './fixtures';

const numberIn = async (locator) => Number(await locator.textContent());

test('the shooting solver can be reset, stepped and played, and the geodesic swings into place', async ({
  app,
  page,
}) => {
  await app.show('lines2d');
  const curve = page.locator('.curve path').first();
  const fitted = await curve.getAttribute('d');
  await app.unfold('Watch the solvers');
  await app.click('Reset the solver');
  await expect(curve).not.toHaveAttribute('d', fitted);
  const start = await numberIn(app.stat('Solver energy'));
  await app.click('Take one step');
  await expect(page.locator('.badge.caution')).toHaveText('solver, step 1');
  expect(await numberIn(app.stat('Solver energy'))).toBeLessThan(start);
  await app.click('Play the solver');
  await expect(curve).toHaveAttribute('d', fitted);
  await expect(app.stat('Solver energy')).toHaveText(await app.stat('SSE').textContent());
});

test('RANSAC marks its outliers on the stage', async ({ app, page }) => {
  await app.show('lines3d');
  await app.click('Flat map');
  await page.getByLabel('Outliers', { exact: true }).fill('0.3');
  await app.pick('Curve', 'RANSAC');
  await expect(app.sentence).toContainText('leaving out 6 of 20 samples');
  await expect(page.locator('.cross')).toHaveCount(6);
});

test('a break is dragged on the timeline, and one that leaves too little says so', async ({ app, page }) => {
  await app.show('lines2d');
  await app.pick('Curve', 'Piecewise');
  await app.settled();
  const before = await app.stat('SSE').textContent();
  const handle = page.getByRole('slider', { name: 'Break 1' });
  const [x, y] = await app.centreOf(handle);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 80, y);
  await page.mouse.up();
  await expect(app.stat('SSE')).not.toHaveText(before);
  await handle.press('End');
  await expect(page.getByRole('alert')).toContainText('holds 1 distinct value');
  await page.getByLabel('Choose breaks by cross-validation').check();
  await app.settled();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('validation, the warp, the comparison and the band each appear', async ({ app, page }) => {
  await app.open([sharedFile('expected/lines-3d.csv')]);
  await app.accept();
  await expect(app.stat('SSE')).toHaveText('0.528226');
  await app.click('Flat map');
  await app.pick('Hold out', 'One sample at a time');
  await expect(app.stat('Held-out error')).toHaveText('0.06349');
  await app.pick('Hold out', '5 folds');
  await page.getByLabel('Show the 95% bootstrap band').check();
  await expect(page.locator('.band path').first()).toBeVisible();
  await app.unfold('Compare the models');
  await expect(page.locator('.data tbody tr')).toHaveCount(8);
  await app.pick('Curve', 'Time-warped');
  await expect(page.getByRole('img', { name: /How much of the geodesic/ })).toBeVisible();
  await expect(app.stat('SSE')).toHaveText('0.505658');
});

test('with no trend, the results open by saying so', async ({ app, page }) => {
  await app.show('lines3d');
  await page.getByLabel('True length').fill('0');
  await expect(app.sentence).toContainText('There is no evidence of a trend');
});

test('a dropped sample gets its covariate, and the data stays as it was', async ({ app, page }) => {
  await app.show('lines2d');
  await page.getByLabel('Noise').fill('0');
  await expect(app.stat('SSE')).toHaveText('0');
  await app.unfold('Place a new sample');
  await app.drop([file('new.csv', 'id,x1,x2\nmiddle,0.64,0.77\n')], page.locator('.drop-target'));
  await expect(page.getByRole('row', { name: /middle/ })).toHaveText('middle5.000.0°');
  await expect(page.locator('.newcomer').first()).toBeVisible();
  await expect(page.getByText('14 simulated lines')).toBeVisible();
});
