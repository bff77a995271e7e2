import { expect, file, needsShared, sharedFile, test } from './fixtures';

test('the whole trip: drop, join, fit by length, export, save, reload, and the same numbers', async ({
  app,
  page,
  browser,
  server,
}) => {
  needsShared('formats');
  await app.drop(
    ['formats/tps/trachurus-shapes.tps', 'formats/xlsx/Data_Trachurus_trachurus.xlsx'].map(sharedFile),
  );
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('15 specimens of 17 landmarks');
  await expect(dialog).toContainText('joined on Pic_code');
  await app.pick('Fit along', 'TL_mm');
  await app.accept();
  await app.pick('Space', 'Kendall shape');
  await app.settled();
  await expect(app.sentence).toContainText(/TL_mm.*\(p/);
  const sse = await app.stat('SSE').textContent();

  await app.click('Export');
  const report = (await app.saved('Report, with methods as HTML')).buffer.toString();
  expect(report).toContain(`<td>${sse}</td>`);
  expect(report).toContain(
    'fit trachurus-shapes.tps Data_Trachurus_trachurus.xlsx --by TL_mm --space kendall --permutations 1999 --validate',
  );
  const png = (await app.saved('Deformation grid as PNG')).buffer;
  expect(png.readUInt32BE(16)).toBe(2700);
  const project = await app.saved('Project: data and settings as FILE');
  await app.click('Close');

  expect(page.url()).toMatch(/#\/own\/\w+$/);
  await page.reload();
  await expect(app.stat('SSE')).toHaveText(sse);

  const elsewhere = await browser.newPage({ serviceWorkers: 'block' });
  await elsewhere.goto(server.url);
  await elsewhere.locator('header input[type=file]').setInputFiles([project]);
  await expect(elsewhere.locator('[data-stat="SSE"]')).toHaveText(sse);
  await elsewhere.close();
});

test('the ADHD-200 outlines compare by sex', async ({ app, page }) => {
  needsShared('data/corpus-callosum');
  await app.open([sharedFile('data/corpus-callosum/adhd200.csv')]);
  await app.accept();
  await app.pick('Space', 'Affine shape');
  await app.pick('Compare groups', 'sex');
  await expect(page.getByRole('row', { name: '0 and 1' })).toContainText('26.3°');
  await expect(page.locator('.synthesized')).toHaveCount(2);
  await expect(page.getByText(/that the velocities differ: p = 0\.8/)).toBeVisible({ timeout: 90_000 });
});

test('3D landmarks play, and turn', async ({ app, page }) => {
  needsShared('data/brains-3d.csv');
  await app.open([sharedFile('data/brains-3d.csv')]);
  await app.accept();
  await app.pick('Space', 'Affine shape');
  await expect(app.stat('SSE')).toHaveText('1.78354');
  const shape = page.locator('.synthesized');
  const first = await shape.getAttribute('d');
  await page.locator('.scene svg').press('ArrowRight');
  await expect(shape).not.toHaveAttribute('d', first);
  const turned = await shape.getAttribute('d');
  await app.click('Play');
  await expect(shape).not.toHaveAttribute('d', turned);
});

test('the table sorts, selects and excludes, and a filter narrows the fit', async ({ app, page }) => {
  const before = await app.stat('SSE').textContent();
  await app.click('Table');
  await app.click('age');
  const youngest = page.locator('.specimen-table tbody tr').first();
  await expect(youngest).toContainText('19');
  await youngest.getByRole('checkbox').uncheck();
  await expect(page.locator('.rug circle:not(.focus-ring)')).toHaveCount(31);
  await app.click('Undo');
  await expect(app.stat('SSE')).toHaveText(before);
  await app.unfold('Filter');
  await app.pick('Filter by', 'age');
  await page.getByLabel('Least age').fill('60');
  await expect(page.getByRole('slider', { name: 'age' })).toHaveAttribute('aria-valuenow', /^6\d$/);
});

test('every drawing of the trend differs, exaggeration is labelled, and two landmarks can be picked', async ({
  app,
  page,
}) => {
  await page.getByRole('slider', { name: 'age' }).press('End');
  const drawings = new Set();
  for (const style of ['Fan', 'Morph', 'Arrows', 'Grid', 'Change']) {
    await app.click(style);
    drawings.add(await page.locator('.scene svg').innerHTML());
  }
  expect(drawings.size).toBe(5);
  await page.getByLabel('Exaggerate').fill('3');
  await expect(page.locator('.badge.caution')).toHaveText('exaggerated ×3');
  await app.click('Measures');
  await page.locator('.landmark').nth(32).click();
  await expect(page.getByRole('img', { name: /distance \d+ to 33/ })).toBeVisible();
  await page.locator('.landmark').nth(9).click();
  await expect(page.getByRole('img', { name: /distance 33 to 10/ })).toBeVisible();
});

test('figures are well-formed SVG, and the morph is a video that plays', async ({ app, page }) => {
  await app.click('Export');
  for (const figure of ['The view on the stage', 'Local change', 'Residuals']) {
    const text = (await app.saved(`${figure} as SVG`)).buffer.toString();
    expect(
      await page.evaluate(
        (svg) =>
          new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror')?.textContent,
        text,
      ),
    ).toBeUndefined();
    expect(text).toContain('Simulated data');
  }
  const movie = await app.saved('The morph as Video');
  await app.click('Close');
  // The app's own video reader is the player.
  await app.open([movie]);
  await page.getByLabel('Cut into sliding windows').check();
  await expect(page.getByRole('dialog')).toContainText(/5 windows of 60×\d+ pixels/);
});

test('a link restores an edited scene, and Back returns to the data before', async ({
  app,
  page,
  context,
}) => {
  const cohort = await app.stat('SSE').textContent();
  await app.show('lines2d');
  await app.click('Add a sample');
  await app.pick('Curve', 'Pairwise search');
  await app.click('Circle');
  await app.settled();
  const sse = await app.stat('SSE').textContent();
  await app.click('Share');
  const other = await context.newPage();
  await other.goto(await page.getByLabel('A link to this scene').inputValue());
  await expect(other.locator('[data-stat="SSE"]')).toHaveText(sse);
  await expect(other.getByRole('button', { name: 'Circle' })).toHaveAttribute('aria-pressed', 'true');
  await app.click('Close');
  await page.goBack();
  await expect(app.stat('SSE')).toHaveText(cohort);
});

test('own data has no link', async ({ app, page }) => {
  await app.open([file('secret.csv', 'id,dose,x1,x2\nalice,1,1,0\nbob,2,1,1\n')]);
  await app.accept();
  await app.click('Share');
  await expect(page.getByRole('dialog')).toContainText('never holds your own data');
  expect(page.url()).toMatch(/#\/own\/\w{8,16}$/);
});

test('a specimen number is not the first covariate, and reviewing the import keeps the work', async ({
  app,
  page,
}) => {
  needsShared('formats');
  await app.drop(
    ['formats/tps/trachurus-shapes.tps', 'formats/xlsx/Data_Trachurus_trachurus.xlsx'].map(sharedFile),
  );
  await app.accept();
  await expect(app.sentence).toContainText('TL_');
  await app.pick('Space', 'Affine shape');
  await app.pick('Curve', 'Pairwise search');
  await app.settled();
  const sse = await app.stat('SSE').textContent();
  await app.click('Review import');
  await app.accept();
  await expect(app.stat('SSE')).toHaveText(sse);
  await expect(page.getByRole('option', { name: /trachurus/ })).toHaveCount(1);
});

test('an embedded scene tests its trend', async ({ app, page }) => {
  await app.show('lines2d');
  await page.goto(page.url().replace('explore', 'embed'));
  await page.reload();
  await expect(page.locator('.verdict')).toContainText(/\(p\s[<=]\s0\.001\)/);
});
