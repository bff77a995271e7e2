import { expect, test } from './fixtures';

/** The median, darkest and lightest grey level in a screenshot of an element, from 0 to 255. */
async function greyLevels(page, locator) {
  const png = (await locator.screenshot()).toString('base64');
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    const greys = Uint8Array.from(
      { length: data.length / 4 },
      (_, k) => (data[4 * k] + data[4 * k + 1] + data[4 * k + 2]) / 3,
    ).toSorted();
    return { median: greys[greys.length >> 1], darkest: greys[0], lightest: greys.at(-1) };
  }, png);
}

async function expectTheme(page, theme) {
  for (const part of ['.canvas .scene', '.results', '.masthead']) {
    const { median, darkest, lightest } = await greyLevels(page, page.locator(part));
    const [ground, contrast] =
      theme === 'dark' ? [median, lightest - median] : [255 - median, median - darkest];
    expect(ground, `the ground of ${part}`).toBeLessThan(40);
    expect(contrast, `the drawing on ${part}`).toBeGreaterThan(120);
  }
}

for (const [system, other] of [
  ['light', 'dark'],
  ['dark', 'light'],
]) {
  test(`on a ${system} system the button makes the page ${other}, and a reload keeps it`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ colorScheme: system });
    await expectTheme(page, system);
    await app.click('Switch between light and dark');
    await expectTheme(page, other);
    await page.reload();
    await app.settled();
    await expectTheme(page, other);
    await app.click('Switch between light and dark');
    await expectTheme(page, system);
  });
}
