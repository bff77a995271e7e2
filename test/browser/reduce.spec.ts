import { expect, test } from './fixtures';

test('the offset bends the nested plane into a cone, with G(1,2) beside it', async ({ app, page }) => {
  await app.show('cone');
  await app.click('Reduce');
  await expect(app.stat('R²')).toHaveText(/^0\.94/);
  await expect(page.locator('.aside [data-sample]')).toHaveCount(30);
  await page.getByLabel('Offset B').check();
  await expect(app.stat('R²')).toHaveText(/^0\.99/);
});

test('data reduced to G(1,3) or G(1,2) is drawn as lines', async ({ app, page }) => {
  await app.show('embedded');
  await expect(app.sentence).toContainText('Reducing G(1,10) to G(1,3)');
  await expect(page.locator('.canvas canvas')).toBeVisible();
  await page.getByLabel('Reduce to').fill('2');
  await expect(page.locator('.rays path')).toHaveCount(50);
});

test('the shape follows a drag through the scatter, and a specimen’s reconstruction the dimension', async ({
  app,
  page,
}) => {
  await app.click('Reduce');
  await expect(page.locator('.modes figure')).toHaveCount(3);
  await app.click('Scatter');
  const shape = page.locator('.reconstructed');
  const mean = await shape.getAttribute('d');
  const box = await page.locator('.stacked .scene').first().boundingBox();
  await page.mouse.move(box.x + 90, box.y + 50);
  await page.mouse.down();
  await page.mouse.move(box.x + 100, box.y + 90);
  await expect(shape).not.toHaveAttribute('d', mean);
  await page.mouse.up();
  await page.mouse.click(...(await app.centreOf(page.locator('[data-sample=s2] .dot'))));
  await expect(page.locator('.below figcaption')).toHaveText(/s2, dashed, is [1-9]\.\d° from/);
  await page.getByLabel('Reduce to').fill('40');
  await expect(page.locator('.below figcaption')).toHaveText(/s2, dashed, is 0\.0° from/);
});

test('age in groups is classified, with a confusion matrix and the chance level', async ({ app, page }) => {
  await app.click('Reduce');
  await app.pick('Space', 'Kendall shape');
  await app.pick('Classes', 'age');
  await page.getByLabel('Supervised').check();
  await expect(page.getByText(/largest class gets 34%/)).toBeVisible();
  const counts = await page.locator('.heat').allTextContents();
  expect(counts).toHaveLength(9);
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(32);
  await expect(page.locator('.results .legend span')).toHaveText([
    /Nested Grassmann$/,
    /PGA/,
    /PNSS/,
    /supervised/,
  ]);
});

test('the poster’s studies are computed, and change with the seed', async ({ app, page }) => {
  await app.click('Reduce');
  await app.click('Poster');
  await expect(page.locator('.poster .plot svg')).toHaveCount(2);
  await expect(page.locator('.poster table')).toHaveCount(3);
  const cell = page.locator('.poster td').first();
  await expect(cell).toHaveText(/^3\d\.\d \(33\.1\)$/);
  const before = await cell.textContent();
  await page.getByLabel('Seed').fill('2');
  await expect(cell).not.toHaveText(before);
});

test('a reduction feeds the regression', async ({ app, page }) => {
  const full = await app.stat('SSE').textContent();
  await app.unfold('Advanced');
  await page.getByLabel('Fit on the reduced samples').check();
  await expect(app.stat('SSE')).not.toHaveText(full);
  await expect(page.locator('.synthesized')).toBeVisible();
});
