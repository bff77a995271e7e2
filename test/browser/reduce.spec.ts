import { unzipSync } from 'fflate';
import { expect, needsShared, sharedFile, test } from './fixtures';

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

test('landmarks open with principal components, and any two can be plotted', async ({ app, page }) => {
  needsShared('data/nose/landmarks.csv');
  await app.open([sharedFile('data/nose/landmarks.csv')]);
  await app.accept();
  await app.click('Reduce');
  await expect(app.sentence).toContainText('The first two principal components hold 55%');
  await expect(page.getByRole('img', { name: /scree plot/ }).locator('rect')).toHaveCount(15);
  await app.pick('Up', 'PC 3 (13%)');
  await expect(page.locator('.scatter')).toContainText('PC 3: 13% of the variance');
  const shape = page.locator('.reconstructed');
  const mean = await shape.getAttribute('d');
  await page.getByRole('slider', { name: 'The point to reconstruct' }).press('ArrowUp');
  await expect(shape).not.toHaveAttribute('d', mean);
  await page.getByLabel('Reduce to').fill('2');
  await expect(page.locator('.scatter')).toContainText('PC 2: 18% of the variance');
});

test('the zip has every figure as a PNG, the video and the R script, and opens again', async ({ app }) => {
  test.slow();
  await app.click('Export');
  const zip = await app.saved('Everything, as a zip');
  const names = Object.keys(unzipSync(zip.buffer));
  const figures = names.filter((name) => name.endsWith('.svg'));
  expect(figures).toContain('view.svg');
  expect(names).toEqual(
    expect.arrayContaining([
      ...figures.map((name) => name.replace(/svg$/, 'png')),
      expect.stringMatching(/^morph\.(mp4|webm)$/),
      'geomorph.R',
    ]),
  );
  await app.click('Close');
  await app.show('cone');
  await app.open([zip]);
  await expect(app.sentence).toContainText('variation in shape');
});
