import { expect, test } from './fixtures';

test('the first screen is a finished fit of simulated data, playing', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.reload();
  await expect(app.sentence).toHaveText(/^Age explains 20% of the variation in shape \(p\s.\s0\.00\d\)\.$/);
  await expect(page.locator('.badge')).toHaveText('simulated');
  const outline = page.locator('.synthesized');
  await expect(outline).not.toHaveAttribute('d', await outline.getAttribute('d'));
});

test('scrubbing the age changes the shape, and past the data it is marked as extrapolation', async ({
  app,
  page,
}) => {
  const outline = page.locator('.synthesized');
  const young = await outline.getAttribute('d');
  const [x, y] = await app.centreOf(page.getByRole('slider', { name: 'age' }));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y);
  await expect(outline).not.toHaveAttribute('d', young);
  await page.mouse.up();
  await page.getByLabel('Synthesize at this age').fill('105');
  await expect(page.locator('.headline')).toContainText('105 years');
  await expect(page.locator('.badge.caution')).toHaveText('extrapolated');
});

for (const [dataset, view] of [
  ['lines2d', 'Lines'],
  ['lines2d', 'Circle'],
  ['lines2d', 'Angle'],
  ['planes3d', 'Flat map'],
]) {
  test(`the fit follows a dragged sample of ${dataset} in ${view}, and one undo takes it back`, async ({
    app,
    page,
  }) => {
    await app.show(dataset);
    await app.click(view);
    const sse = app.stat('SSE');
    const before = await sse.textContent();
    const [x, y] = await app.centreOf(page.locator('[data-sample=s2] .dot').first());
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 40, { steps: 3 });
    await expect(sse).not.toHaveText(before);
    await app.settled();
    const midway = await sse.textContent();
    await page.mouse.move(x + 60, y + 90, { steps: 3 });
    await expect(sse).not.toHaveText(midway);
    await page.mouse.up();
    await app.click('Undo');
    await expect(sse).toHaveText(before);
  });
}

test('a line is added, dragged and removed on the sphere', async ({ app, page }) => {
  await app.show('lines3d');
  const sse = app.stat('SSE');
  const before = await sse.textContent();
  await expect(page.locator('.canvas canvas')).toBeVisible();
  const [x, y] = await app.centreOf(page.locator('.glass'));
  await page.mouse.dblclick(x + 150, y + 10);
  await expect(page.getByText('21 simulated lines')).toBeVisible();
  await expect(sse).not.toHaveText(before);
  const added = await sse.textContent();
  await page.mouse.down();
  await page.mouse.move(x + 60, y - 100, { steps: 3 });
  await expect(sse).not.toHaveText(added);
  await page.mouse.up();
  await app.click('Remove the selected sample');
  await expect(sse).toHaveText(before);
});

test('the keyboard picks, turns and deletes a sample', async ({ app, page }) => {
  await app.show('planes3d');
  const before = await app.stat('SSE').textContent();
  await page.locator('.canvas').focus();
  await page.keyboard.press('n');
  await expect(page.locator('.focus-label')).toContainText('s1');
  await page.keyboard.press('ArrowUp');
  await expect(app.stat('SSE')).not.toHaveText(before);
  await page.keyboard.press('Delete');
  await expect(page.getByText('9 simulated planes')).toBeVisible();
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expect(app.stat('SSE')).toHaveText(before);
});

test('the controls change the simulation, and the true geodesic can be shown', async ({ app, page }) => {
  await app.show('lines2d');
  await page.getByLabel('Show the true geodesic').check();
  await expect(page.locator('.truth')).toHaveCount(1);
  await page.getByLabel('Noise').fill('0');
  await page.getByLabel('True length').fill('7');
  await page.getByLabel('Samples', { exact: true }).fill('60');
  await expect(app.stat('SSE')).toHaveText('0');
  await expect(app.stat('Speed')).toHaveText('40.1°');
});

test('a sample hovered on the timeline is highlighted on the stage and in the plots', async ({
  app,
  page,
}) => {
  await app.show('lines2d');
  await page.locator('.rug circle').first().hover();
  await expect(page.locator('.focus-label')).toContainText('s1 · time 0');
  await expect(page.locator('.highlight')).toHaveCount(1);
  await expect(page.locator('.plot .ring').first()).toBeVisible();
});

test('without WebGL, the flat views and the numbers work', async ({ app, page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await app.show('lines3d');
  await expect(page.getByRole('button', { name: 'Sphere' })).toHaveCount(0);
  await expect(page.locator('[data-sample]')).toHaveCount(20);
  await expect(app.stat('R²')).toHaveText(/^0\.8\d+/);
  await app.click('Reduce');
  await expect(page.locator('[data-sample]')).toHaveCount(40);
});

test('a worker that fails is reported and replaced', async ({ app, page }) => {
  const [worker] = page.workers();
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error('out of order');
      }),
  );
  await expect.poll(() => page.workers().includes(worker)).toBe(false);
  await app.show('lines2d');

  // Now in the middle of a fit.
  for (const own of page.workers()) {
    await own.evaluate(
      () =>
        (self.postMessage = () =>
          void setTimeout(() => {
            throw new Error('out of order');
          })),
    );
  }
  await page.getByLabel('Noise').fill('0.3');
  await expect(page.getByRole('alert').first()).toContainText(/worker failed \(.*out of order\)/);
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await app.settled();
  await expect(app.stat('R²')).toHaveText(/^0\.[78]/);
});

test('long work shows progress and can be cancelled, and the last result stays', async ({ app, page }) => {
  await page.getByLabel('Samples', { exact: true }).fill('500');
  await app.settled();
  const before = await app.stat('SSE').textContent();
  // A worker that is kept busy stands in for a fit of any length.
  for (const worker of page.workers()) await worker.evaluate(() => void (self.postMessage = () => {}));
  await app.pick('Curve', 'Pairwise search');
  await page.locator('.notices').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('alert').first()).toContainText('Cancelled.');
  await expect(app.stat('SSE')).toHaveText(before);
  await app.pick('Curve', 'Geodesic');
  await app.settled();
});
