import { expect, sharedFile, test, violationsIn } from './fixtures';

/** What is wrong with the page as it is: axe's findings, a sideways scroll, or a picture with no summary. */
async function faultsOf(page, where) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0, { timeout: 90_000 });
  const own = await page.evaluate(() => [
    ...(document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : []),
    ...[...document.querySelectorAll('.canvas :is(svg, canvas), .plot svg')]
      .filter((picture) => !picture.closest('[aria-hidden=true], [aria-label]:not(.canvas, .stage, .panel)'))
      .map((picture) => `no summary: ${picture.outerHTML.slice(0, 80)}`),
    ...(document.body.innerText.match(/\b(NaN|undefined|null|Infinity)\b|\[object/g) ?? []),
  ]);
  return [...own, ...(await violationsIn(page))].map((fault) => `${where}: ${fault}`);
}

const SCREENS = [
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', viewport: { width: 390, height: 844 } },
];

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} pixels wide`, () => {
    test.use(screen);

    for (const dataset of ['callosum', 'lines2d', 'lines3d', 'embedded', 'sines']) {
      test(`every view of ${dataset} is accessible`, async ({ app, page }) => {
        test.slow();
        await app.show(dataset);
        const faults = [];
        for (const mode of { lines2d: ['Regress'], embedded: ['Reduce'] }[dataset] ?? ['Regress', 'Reduce']) {
          await app.click(mode);
          await app.settled();
          for (const view of await page.locator('.tabs button').all()) {
            const name = await view.textContent();
            if (dataset !== 'callosum' && ['Table', 'Poster'].includes(name)) continue;
            await view.click();
            faults.push(...(await faultsOf(page, `${mode}, ${name}`)));
          }
        }
        expect(faults).toEqual([]);
      });
    }

    test('the folded panels and the dialogs are accessible', async ({ app, page }) => {
      const folded = page.locator('details:not([open]) > summary');
      while (await folded.count()) await folded.first().click();
      const faults = await faultsOf(page, 'unfolded');
      for (const dialog of ['Share', 'Export']) {
        await app.click(dialog);
        await expect(page.getByRole('dialog')).toBeVisible();
        faults.push(...(await faultsOf(page, dialog)));
        await page.keyboard.press('Escape');
      }
      await app.open([sharedFile('expected/planes-3d.csv')]);
      await expect(page.getByRole('dialog')).toBeVisible();
      expect([...faults, ...(await faultsOf(page, 'import'))]).toEqual([]);
    });
  });
}

test('Tab reaches every control, and each shows that it has the focus', async ({ app: _app, page }) => {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const controls = await page
    .locator(':is(a, button, select, input, summary, [tabindex="0"]):visible:not(:disabled)')
    .all();
  const reached = await page.evaluateHandle(() => new Set());
  for (let press = 0; press < controls.length + 5; press++) {
    await page.keyboard.press('Tab');
    await reached.evaluate((set) => {
      const own = document.activeElement;
      const outlined = [own, own.parentElement].some(
        (one) => one && getComputedStyle(one).outlineStyle !== 'none',
      );
      if (outlined || own.matches('.handle:focus-visible')) set.add(own);
    });
  }
  for (const control of controls)
    expect(await control.evaluate((own, set) => set.has(own) || own.outerHTML, reached)).toBe(true);
});

test('with reduced motion, nothing plays until it is asked to', async ({ app: _app, page }) => {
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
});
