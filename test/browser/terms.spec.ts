import { expect, needsShared, sharedFile, test, violationsIn } from './fixtures';

test('ADHD-200 by clicks: age adjusted for sex and diagnosis, and where it changes', async ({
  app,
  page,
}) => {
  needsShared('data/corpus-callosum');
  await app.open([sharedFile('data/corpus-callosum/adhd200.csv')]);
  await app.accept();
  await app.unfold('Adjust for more');
  for (const term of ['sex', 'diagnosis']) await app.pick('Add a term', term);
  await expect(app.sentence).toContainText(/adjusted for sex and diagnosis \(p.[=<].0\.00\d\)/, {
    timeout: 20_000,
  });
  const row = (term) =>
    page
      .getByRole('row')
      .filter({ has: page.getByRole('rowheader', { name: term }) })
      .getByRole('cell');
  await expect(row('age')).toHaveText(['1', '0.0095', /0\.00\d/]);
  await expect(row('factor(diagnosis)')).toHaveText(['3', '0.0063', /^0\.1/]);

  await page.getByLabel('Mark where the shape changes').check();
  await expect(page.getByText(/differ with age at \d+ of 50 landmarks/)).toBeVisible({ timeout: 20_000 });
  await expect(page.locator('.changing')).toHaveAttribute('d', /M.*M/);
  await expect(page.locator('.caption')).toContainText('differs with age');
  await expect(page.locator('[aria-label*="not tested"]')).toHaveCount(0);

  const shape = page.locator('.synthesized');
  const before = await shape.getAttribute('d');
  await page.getByRole('group', { name: 'Show at sex' }).getByRole('button', { name: '1' }).click();
  await expect(shape).not.toHaveAttribute('d', before);
  await expect(page.locator('.headline')).toContainText('at sex 1 and average diagnosis');
  await app.unfold('Group means');
  await expect(page.getByRole('rowheader', { name: '2 and 3' })).toBeVisible({ timeout: 20_000 });
  expect(await violationsIn(page)).toEqual([]);

  await page.reload();
  await expect(page.locator('.headline')).toContainText('at sex 1 and average diagnosis');
  await app.click('Remove diagnosis');
  await expect(app.sentence).toContainText('adjusted for sex (');
});

test('a category can run, with an interaction and no number', async ({ app, page }) => {
  needsShared('data/geomorph');
  await app.open([sharedFile('data/geomorph/plethodon.csv')]);
  await app.accept();
  await app.pick('Along', 'species');
  for (const term of ['site', 'species × site']) await app.pick('Add a term', term);
  await expect(app.sentence).toContainText(/^Species explains 15% .* adjusted for site \(p/);
  await expect(app.stat('R²')).toHaveText('0.63267');
  await expect(page.locator('.timeline')).toContainText('Teyah');
  await expect(app.stat('Speed')).toHaveCount(0);
});

test('a spline is cross-validated, and its flexibility can be set', async ({ app, page }) => {
  needsShared('data/rats.csv');
  await app.open([sharedFile('data/rats.csv')]);
  await app.accept();
  await app.pick('Curve', 'Spline');
  await expect(app.stat('df')).toHaveText(/^[3-6]$/);
  await page.getByRole('slider', { name: 'Degrees of freedom' }).fill('2');
  await expect(app.stat('SSE')).toHaveText('0.145688');
});
