import { range } from 'd3-array';
import { randomIndex, seeded } from '../../src/support/random';
import { expect, file, test, workspace } from './fixtures';
import { pentagons } from './pentagons';
import {
  cancelOnStage,
  expectScreen,
  freshPage,
  linkOf,
  projectOf,
  quiet,
  screenOf,
  stallWorkers,
} from './screen';

// A seeded random walk over whatever controls the screen offers. After each step a reload, the link and an exported
// project must each give the same screen. WALK_SEED and WALK_STEPS make other and longer walks.

const STEPS = Number(process.env.WALK_STEPS ?? 8);
const SEED = Number(process.env.WALK_SEED ?? 1);

function actionsOn(page, random) {
  const app = workspace(page);
  const anyOf = (items) => items[randomIndex(random, items.length)];
  const usable = (selector) =>
    page.locator(selector).and(page.locator(':visible:not(:disabled, [inert] *)')).all();

  /** Acts on one of the elements that match, and says which. False if there is none. */
  const onAny = (selector, act) => async () => {
    const element = anyOf(await usable(selector));
    if (!element) return false;
    const name = await element.evaluate(
      (node) =>
        node.labels?.[0]?.textContent ??
        node.ariaLabel ??
        (node.textContent.slice(0, 30) || node.classList[0]),
    );
    return `${name} ${(await act(element)) ?? ''}`;
  };
  const click = (element) => element.click();
  const choose = async (select) =>
    select.selectOption({ index: randomIndex(random, await select.locator('option').count()) }).then(String);

  async function slide(slider) {
    const [min, max, step] = await slider.evaluate((input) => [input.min, input.max, input.step].map(Number));
    // The lower part of each range keeps the data small.
    const value = String(
      Number((min + step * randomIndex(random, Math.min(24, 1 + (max - min) / step))).toFixed(2)),
    );
    await slider.fill(value);
    return value;
  }

  async function drag(element) {
    const { x, y, width, height } = await element.boundingBox();
    const [startX, startY] = [x + width * (0.2 + 0.6 * random()), y + height * (0.2 + 0.6 * random())];
    await page.mouse.move(startX, startY);
    await page.mouse.down();
    await page.mouse.move(startX + 120 * (random() - 0.5), startY + 60 * (random() - 0.5), { steps: 3 });
    await page.mouse.up();
  }

  async function cancel() {
    await stallWorkers(page);
    const curve = page.getByLabel('Curve', { exact: true });
    if ((await curve.count()) === 0) await app.click('Regress');
    else await curve.selectOption({ index: (await curve.inputValue()) === '0' ? 1 : 0 });
    const notice = page.locator('.stage').getByRole('alert');
    await cancelOnStage(page);
    await expect(notice).toContainText('Cancelled.');
    // A reload is a new attempt, so it must give what Try again gives. It also ends the workers that were stalled.
    const [address, state] = await page.evaluate(() => [location.href, history.state]);
    await notice.getByRole('button', { name: 'Try again' }).click();
    await expect(page.locator('.canvas:not([data-status=running])')).toBeAttached();
    expect(await page.evaluate(() => [location.href, history.state])).toEqual([address, state]);
    await page.reload();
    return 'cancel';
  }

  async function fail() {
    if ((await page.getByLabel('Curve', { exact: true }).count()) === 0) await app.click('Regress');
    await app.pick('Curve', 'Piecewise');
    await quiet(page);
    const handle = page.getByRole('slider', { name: 'Break 1' });
    if ((await handle.count()) === 0) return false;
    await handle.press('Home');
    await expect(page.locator('.stage').getByRole('alert')).toContainText(/break/);
    return 'fail';
  }

  return {
    cancel,
    fail,
    undo: onAny('[aria-label=Undo]', click),
    others: [
      onAny('.settings select:not([aria-label="Data set"]), .results select', choose),
      onAny('main input[type=checkbox]', click),
      onAny('main input[type=range]', slide),
      onAny('main summary', click),
      onAny('[aria-label=View] button', click),
      onAny('[aria-label=View] button', click),
      onAny('[aria-label=Mode] [aria-pressed=false]', click),
      onAny('.canvas button, .edits button', click),
      onAny('.canvas .scene, .canvas .dot, .canvas .landmark', drag),
      onAny('.timeline, .timeline .break', drag),
    ],
  };
}

const STARTS = {
  'lines in the plane': (app) => app.show('lines2d'),
  'lines in space': (app) => app.show('lines3d'),
  'imported landmarks': async (app, page) => {
    await app.open([file('pentagons.csv', pentagons(range(14).map((i) => `p${i}`)))]);
    await app.accept();
    await app.unfold('Place a new sample');
    await app.drop([file('new.csv', pentagons(['newcomer']))], page.locator('.drop-target'));
    await expect(page.getByRole('row', { name: /newcomer/ })).toBeVisible();
  },
};

for (const [k, [name, start]] of Object.entries(STARTS).entries()) {
  test(`a random walk from ${name} can be reloaded, linked and saved at every step`, async ({
    app,
    page,
    browser,
    server,
  }) => {
    test.setTimeout(STEPS * 60_000);
    const random = seeded(SEED, k);
    const { cancel, fail, undo, others } = actionsOn(page, random);
    const [cancelAt, failAt] = [
      randomIndex(random, STEPS / 2),
      Math.floor(STEPS / 2) + randomIndex(random, STEPS / 2 - 1),
    ];
    const elsewhere = await freshPage(browser, server.url);
    const mirror = await page.context().newPage();
    const walked = [];
    await start(app, page);
    await quiet(page);

    for (const step of range(STEPS)) {
      let done = await { [cancelAt]: cancel, [failAt]: fail, [failAt + 1]: undo }[step]?.();
      while (!done) done = await others[randomIndex(random, others.length)]();
      walked.push(done);
      const screen = await screenOf(page);
      const after = (how) => `${how}, after: ${walked.join('; ')}`;

      // The walk goes on in a page that keeps its undo history, so another tab takes its address and is reloaded.
      const [address, state] = await page.evaluate(() => [location.href, history.state]);
      if (step === 0) await mirror.goto(server.url);
      await mirror.evaluate((entry) => history.replaceState(entry.state, '', entry.address), {
        address,
        state,
      });
      await mirror.reload();
      await expectScreen(mirror, screen, after('a reload'));

      if (address.includes('#/explore/')) {
        await elsewhere.goto(await linkOf(page));
        await expectScreen(elsewhere, screen, after('the link'));
      }
      const project = await projectOf(page);
      await elsewhere.getByLabel('Data set').selectOption('cone');
      await workspace(elsewhere).open([project]);
      await expectScreen(elsewhere, screen, after('the project'));
    }
    await elsewhere.context().close();
  });
}
