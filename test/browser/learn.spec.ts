import { expect, framesInHalfASecond, test, violationsIn } from './fixtures';

const SLUGS = [
  'a-line-is-a-point',
  'lines-and-planes',
  'how-far-apart',
  'straight-paths',
  'curvature',
  'regression',
  'shooting',
  'shapes',
  'videos',
  'nesting',
];
const OPPOSITES = {
  ArrowRight: 'ArrowLeft',
  ArrowLeft: 'ArrowRight',
  ArrowUp: 'ArrowDown',
  ArrowDown: 'ArrowUp',
};

/** Solves a challenge by the keyboard alone, keeping each key press that brings it nearer. */
async function solve(figure) {
  const goal = figure.locator('.goal');
  const gap = async () => Number(await goal.getAttribute('data-gap'));
  const isSolved = async () => (await goal.getAttribute('data-solved')) === 'true';
  for (let round = 0; round < 12 && !(await isSolved()); round++) {
    for (const handle of await figure.getByRole('slider').all()) {
      for (const [key, back] of Object.entries(OPPOSITES)) {
        for (let before = await gap(); !(await isSolved());) {
          await handle.press(key);
          const after = await gap();
          if (after > before) await handle.press(back);
          if (after >= before) break;
          before = after;
        }
      }
    }
  }
}

for (const slug of SLUGS) {
  test(`the lesson ${slug} responds, can be solved, and is accessible`, async ({ app, page, server }) => {
    await page.goto(`${server.url}#/learn/${slug}`);
    await expect(page.locator('.challenge').first()).toBeVisible();
    for (const figure of await page.locator('.lesson-figure').all()) {
      await figure.scrollIntoViewIfNeeded();
      const formulas = figure.locator('.formulas');
      const before = await formulas.textContent();
      await expect(figure.getByRole('slider').first()).toBeVisible();
      if (await figure.locator('.goal').count()) {
        await expect(figure.locator('.goal')).toHaveText('Not solved yet.');
        await solve(figure);
        await expect(figure.locator('.goal')).toContainText('Solved.');
      } else {
        for (const key of ['ArrowRight', 'ArrowRight', 'Shift+ArrowUp'])
          await figure.getByRole('slider').first().press(key);
        await figure.getByRole('slider').last().press('ArrowRight');
      }
      await expect(formulas).not.toHaveText(before);
      await figure.getByRole('button', { name: 'Reset' }).click();
      await expect(formulas).toHaveText(before);
    }
    expect(await violationsIn(page)).toEqual([]);
    await page.getByRole('link', { name: 'Open this in the workspace' }).click();
    await app.settled();
  });
}

test('the index lists every lesson, and the glossary links into them', async ({
  page,
  app: _app,
  server,
}) => {
  await page.getByRole('link', { name: 'Learn' }).click();
  await expect(page.locator('.contents a')).toHaveCount(SLUGS.length);
  expect(await page.locator('.contents a').evaluateAll((links) => links.map((link) => link.hash))).toEqual(
    SLUGS.map((slug) => `#/learn/${slug}`),
  );
  expect(await violationsIn(page)).toEqual([]);
  await page.goto(`${server.url}#/learn/glossary`);
  await expect(page.getByRole('link', { name: 'Lesson 10' }).first()).toBeVisible();
  await expect(page.getByRole('link', { name: 'Lesson 0' })).toHaveCount(0);
  expect(await violationsIn(page)).toEqual([]);
});

test('a presented figure is dragged by the mouse, and the arrow keys change figures', async ({
  page,
  app,
  server,
}) => {
  await page.goto(`${server.url}#/learn/a-line-is-a-point/1`);
  const [x, y] = await app.centreOf(page.locator('.rim'));
  await page.mouse.move(...(await app.centreOf(page.getByRole('slider'))));
  await page.mouse.down();
  await page.mouse.move(x, y - 150);
  await page.mouse.up();
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuenow', '90');
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/a-line-is-a-point\/2$/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('heading', { name: 'Two names for one line' })).toBeVisible();
});

test.describe('by touch', () => {
  test.use({ hasTouch: true });
  test('an embedded figure stands alone, and its handle follows a finger', async ({
    page,
    app,
    server,
    context,
  }) => {
    await page.goto(`${server.url}#/figure/how-far-apart/1`);
    await expect(page.locator('.masthead')).toHaveCount(0);
    const handle = page.getByRole('slider').first();
    const before = await handle.getAttribute('aria-valuetext');
    const [x, y] = await app.centreOf(handle);
    const finger = await context.newCDPSession(page);
    for (const [type, touchPoints] of [
      ['touchStart', [{ x, y }]],
      ['touchMove', [{ x: x + 20, y: y + 40 }]],
      ['touchMove', [{ x: x + 30, y: y + 80 }]],
      ['touchEnd', []],
    ]) {
      await finger.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await expect(handle).not.toHaveAttribute('aria-valuetext', before);
  });
});

test('a lesson of many 3D figures holds few contexts, and draws nothing while idle', async ({
  page,
  app: _app,
  server,
}) => {
  await page.goto(`${server.url}#/learn/shooting`);
  for (const figure of await page.locator('.lesson-figure').all()) {
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator('canvas')).toBeVisible();
  }
  await expect.poll(() => page.locator('canvas').count()).toBeLessThanOrEqual(3);
  await expect.poll(() => framesInHalfASecond(page)).toBe(0);
});
