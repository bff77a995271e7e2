import { range } from 'd3-array';
import { expect, file, sharedFile, test, violationsIn } from './fixtures';

const shapeAt = (i) =>
  range(6).map((k) => [
    (50 + i / 2) * Math.cos(k) + Math.sin(7 * i + k * k) / 2,
    30 * Math.sin(k) + Math.cos(5 * i * k) / 2,
  ]);

const table = (name, rows) =>
  file(
    name,
    [
      ['id', 'age', ...range(1, 7).flatMap((k) => [`x${k}`, `y${k}`])],
      ...rows.map(({ id, age, shape }) => [id, age, ...shape.flat()]),
    ].join('\n'),
  );

const ROWS = range(24).map((i) => ({ id: `s${i}`, age: 20 + 2 * i, shape: shapeAt(i) }));
const lacking = (row, landmark) => ({ ...row, shape: row.shape.with(landmark - 1, ['NA', 'NA']) });

test('subjects inside the IDs are the default', async ({ app, page }) => {
  await app.open([sharedFile('expected/fits/bids.csv')]);
  await app.accept();
  await expect(page.getByLabel('Repeated subjects').locator(':checked')).toHaveText('subject');
});

test('copies are listed on demand, and warnings come below the result', async ({ app, page }) => {
  const copies = range(4).map((i) => ({ ...ROWS[i], id: `again ${i}` }));
  const mirrored = { ...ROWS[9], shape: ROWS[9].shape.map(([x, y]) => [-x, y]) };
  await app.open([
    table('wings.csv', [...ROWS.with(20, { ...ROWS[20], age: 600 }).with(9, mirrored), ...copies]),
  ]);
  await expect(page.getByText('again 3 repeats s3')).toBeHidden();
  await expect(page.getByRole('dialog')).toContainText('600 for s20 would dominate the fit');
  await app.unfold('List all 4');
  await expect(page.getByText('again 3 repeats s3')).toBeVisible();
  expect(await violationsIn(page)).toEqual([]);
  await app.accept();

  const dominant = page.getByText('600 for s20 would dominate the fit');
  expect((await dominant.boundingBox()).y).toBeGreaterThan((await app.stat('R²').boundingBox()).y);
  await expect(page.getByText('4 specimens are exact copies')).toBeHidden();
  await app.unfold('2 warnings about the data');
  await expect(page.getByText('4 specimens are exact copies')).toBeVisible();
});

test('after a landmark is dropped, the rest keep their numbers and a new sample follows', async ({
  app,
  page,
}) => {
  await app.open([table('wings.csv', ROWS.with(3, lacking(ROWS[3], 2)))]);
  await page.getByText('Drop the landmarks').click();
  await app.accept();
  await app.click('Measures');
  await expect(page.locator('.landmark title')).toHaveText([1, 3, 4, 5, 6].map((k) => `Landmark ${k}`));

  await app.unfold('Place a new sample');
  await app.drop(
    [table('new.csv', [ROWS[12], lacking({ ...ROWS[12], id: 'broken' }, 5)])],
    page.locator('.drop-target'),
  );
  await expect(page.getByText(/landmark 5 is missing.*estimate/)).toBeVisible();
  const predicted = page.getByRole('row', { name: /^s12/ }).getByRole('cell').first();
  expect(Math.abs(Number(await predicted.textContent()) - 44)).toBeLessThan(6);
});
