import { range } from 'd3-array';
import { readFileSync } from 'node:fs';
import { expect, file, sharedFile, test, workspace } from './fixtures';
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

const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8'));
const NEWCOMER = file('new.csv', 'id,x1,x2\nnewcomer,0.64,0.77\n');
const pressed = (page, name) =>
  expect(page.getByRole('button', { name, exact: true })).toHaveAttribute('aria-pressed', 'true');

async function place(app, page, given) {
  if ((await page.locator('.drop-target').count()) === 0) await app.unfold('Place a new sample');
  await app.drop([given], page.locator('.drop-target'));
}

/** Notes the texts of some elements at every change of the page, so that a test can see what was shown in passing. */
async function watchTexts(page, selectors) {
  await page.evaluate((watched) => {
    window.seen = new Set();
    const note = () =>
      window.seen.add(watched.map((selector) => document.querySelector(selector)?.textContent).join(' '));
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  }, selectors);
  return () => page.evaluate(() => [...window.seen]);
}

async function dragBy(app, page, locator, [right, down], [offsetX, offsetY] = [0, 0]) {
  const [x, y] = await app.centreOf(locator);
  await page.mouse.move(x + offsetX, y + offsetY);
  await page.mouse.down();
  await page.mouse.move(x + offsetX + right, y + offsetY + down, { steps: 3 });
  await page.mouse.up();
}

test.describe('nothing is lost', () => {
  test('studies, drawing switches and placed samples outlive a reload, and travel in a project', async ({
    app,
    page,
    browser,
    server,
  }) => {
    await app.open([file('pentagons.csv', pentagons(range(14).map((i) => `p${i}`)))]);
    await app.accept();
    await app.pick('Curve', 'Pairwise search');
    await app.click('Test it against chance');
    await app.unfold('Compare the models');
    await page.getByLabel('Show the 95% bootstrap band').check();
    await page.getByLabel('Join the landmarks as an outline').check();
    await page.getByLabel('Draw upside down').check();
    await page.getByLabel('Exaggerate').fill('2');
    await place(app, page, file('one.csv', pentagons(['newcomer'])));
    await expect(page.getByRole('columnheader', { name: /^Predicted/ })).toBeVisible();

    const screen = await screenOf(page);
    expect(screen.results[0]).toMatch(/\(p\s[<=][^]*95% interval[^]*Guessing the mean/);
    expect(screen.words[0]).toContain('exaggerated ×2');
    const project = await projectOf(page);

    await page.reload();

    await expectScreen(page, screen);
    const other = await freshPage(browser, server.url);
    await workspace(other).open([project]);

    await expectScreen(other, screen);
  });

  test('a link keeps the picked landmarks, and the camera', async ({ app, page, browser }) => {
    await app.click('Measures');
    await page.locator('.landmark').nth(32).click();
    await page.locator('.landmark').nth(9).click();
    const other = await freshPage(browser, await linkOf(page));
    await expect(other.getByRole('img', { name: /distance 33 to 10/ })).toBeVisible();

    await app.show('lines3d');
    await expect(page.locator('.canvas canvas')).toBeVisible();
    const first = await screenOf(page);
    await dragBy(app, page, page.locator('.glass'), [60, 30], [-280, -200]);
    const turned = await screenOf(page);
    expect(turned.canvases).not.toEqual(first.canvases);
    await other.goto(await linkOf(page));
    await expectScreen(other, turned);
  });

  test('Back, between two scenes of one data set, gives that scene’s view and playing state', async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await app.show('lines2d');
    const playing = await linkOf(page);
    await app.click('Circle');
    await app.click('Pause');
    await page.goto(playing);
    await pressed(page, 'Lines');
    await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
    await page.goBack();
    await pressed(page, 'Circle');
    await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  });

  test('a placed sample stays through a fold, the glossary and a reload, and is in no link', async ({
    app,
    page,
    browser,
  }) => {
    await app.show('lines2d');
    await place(app, page, NEWCOMER);
    const mark = page.locator('.newcomer').first();
    await expect(mark).toBeVisible();
    await app.unfold('Place a new sample');
    await expect(page.locator('.drop-target')).toHaveCount(0);
    await page.getByRole('link', { name: 'glossary' }).click();
    await page.getByRole('link', { name: 'Explore' }).click();
    await expect(mark).toBeVisible();
    await page.reload();
    await expect(mark).toBeVisible();
    expect(Buffer.from(page.url().split('/').at(-1), 'base64url').toString()).not.toMatch(
      /newcomer|new\.csv|0\.64/,
    );
    const other = await freshPage(browser, page.url());
    await quiet(other);
    await expect(other.locator('.newcomer')).toHaveCount(0);
  });

  test('two scenes of one data set each keep the samples that were placed on them', async ({ app, page }) => {
    await app.show('lines2d');
    await place(app, page, NEWCOMER);
    await expect(page.getByRole('row', { name: /newcomer/ })).toBeVisible();
    await app.show('cone');
    await app.show('lines2d');
    await place(app, page, file('other.csv', 'id,x1,x2\nlatecomer,1,0.5\n'));
    await expect(page.getByRole('row', { name: /latecomer/ })).toBeVisible();
    await page.evaluate(() => history.go(-2));
    await expect(page.getByRole('row', { name: /newcomer/ })).toBeVisible();
  });

  test('a dragged break is kept through another model, and can be undone', async ({ app, page }) => {
    await app.show('lines2d');
    await app.pick('Curve', 'Piecewise');
    const handle = page.getByRole('slider', { name: 'Break 1' });
    const first = await handle.getAttribute('aria-valuenow');
    await dragBy(app, page, handle, [80, 0]);
    const dragged = await handle.getAttribute('aria-valuenow');
    expect(dragged).not.toBe(first);
    await app.click('Undo');
    await expect(handle).toHaveAttribute('aria-valuenow', first);
    await app.click('Redo');
    await app.pick('Curve', 'Geodesic');
    await expect(handle).toHaveCount(0);
    await app.pick('Curve', 'Piecewise');
    await expect(handle).toHaveAttribute('aria-valuenow', dragged);
  });

  test('data that is forgotten in one tab stays forgotten when another changes a setting', async ({
    app,
    page,
    context,
  }) => {
    await app.open([sharedFile('expected/lines-3d.csv')]);
    await app.accept();
    await quiet(page);
    const second = await context.newPage();
    await second.goto(page.url());
    await workspace(second).settled();
    await second.evaluate(() => addEventListener('focus', (event) => event.stopImmediatePropagation(), true));
    page.once('dialog', (dialog) => dialog.accept());
    await app.click('Forget');
    await expect(page.getByRole('option', { name: 'lines-3d.csv' })).toHaveCount(0);
    await workspace(second).pick('Curve', 'RANSAC');
    await expect(second.getByRole('alert')).toContainText('was forgotten in another tab');
    await page.reload();
    await app.settled();
    for (const tab of [page, second])
      await expect(tab.getByRole('option', { name: 'lines-3d.csv' })).toHaveCount(0);
  });

  test('the poster’s noise is kept through another view and a reload', async ({ app, page }) => {
    await app.show('cone');
    await app.click('Reduce');
    await app.click('Poster');
    await page.getByLabel('Table 1 noise').fill('0.5');
    await app.click('Table');
    await page.reload();
    await app.click('Poster');
    await expect(page.getByLabel('Table 1 noise')).toHaveValue('0.5');
  });

  test('the app’s own zip of exports opens as its project', async ({ app, page }) => {
    await app.show('lines2d');
    await app.pick('Curve', 'RANSAC');
    await app.unfold('Compare the models');
    const screen = await screenOf(page);
    await app.click('Export');
    const zip = await app.saved('Everything, as a zip');
    await app.click('Close');
    await app.show('cone');
    await app.open([zip]);
    await expectScreen(page, screen);
  });
});

test.describe('nothing stale is shown', () => {
  test('after a cancelled switch, nothing of the data before is left, and the stage says why', async ({
    app,
    page,
  }) => {
    await app.show('walkway');
    await app.click('Table');
    await page.locator('.results').evaluate((panel) => panel.scrollTo(0, panel.scrollHeight));
    await stallWorkers(page);
    await page.getByLabel('Data set').selectOption('highway');
    await expect(page.locator('.canvas')).toHaveAttribute('inert');
    await cancelOnStage(page);
    const notice = page.locator('.stage').getByRole('alert');
    await expect(notice).toContainText('Cancelled.');
    await expect(notice).toBeInViewport();
    await expect(page.locator('.canvas *, [aria-label=View] button, [data-stat]')).toHaveCount(0);
    await notice.getByRole('button', { name: 'Try again' }).click();
    await expect(app.sentence).toContainText('Speed');
  });

  test('after a cancelled change of States, a fresh clip has no prediction', async ({ app, page }) => {
    await app.show('sines');
    const predicted = page.locator('.predicted').last();
    await expect(predicted).toHaveText(/\d/);
    await stallWorkers(page);
    await page.getByLabel('States').fill('3');
    await cancelOnStage(page);
    await page.getByLabel('Set its frequency').fill('8');
    await expect(predicted).toHaveText('…');
  });

  test('the poster’s old numbers keep their old caption', async ({ app, page }) => {
    await page.getByLabel('Samples', { exact: true }).fill('15');
    await app.click('Reduce');
    await app.pick('Classes', 'age');
    await app.click('Poster');
    const caption = page.getByText(/^Table 3\./);
    await expect(caption).toContainText(/in 3 groups.*Chance is 33\.3/);
    const seen = await watchTexts(page, ['.poster table + table caption']);
    await page.getByLabel('Groups of age').fill('5');
    await expect(caption).toContainText(/in 5 groups.*Chance is 2/);
    expect((await seen()).filter((text) => /in 5 groups.*Chance is 33/.test(text))).toEqual([]);
    expect(await seen()).toContainEqual(expect.stringMatching(/in 5 groups/));
  });

  test('two data sets of one name each have their own results', async ({ app, page }) => {
    const lines = (scale) =>
      file(
        'lines.csv',
        ['id,age,x1,x2', ...range(12).map((i) => `s${i},${scale * i},1,${0.1 * i + 0.05 * (i % 3)}`)].join(
          '\n',
        ),
      );
    await app.open([lines(1)]);
    await app.accept();
    await expect(app.stat('Held-out error')).toHaveText(/^0\./);
    await app.open([lines(1000)]);
    const seen = await watchTexts(page, ['[data-stat="Speed"]', '[data-stat="Held-out error"]']);
    await app.accept();
    await expect(app.stat('Held-out error')).toHaveText(/^\d{3}/);
    // The second set's speed is a thousandth of the first's, and its error a thousand times as large.
    expect((await seen()).filter((pair) => /^0\.00\d+° 0\./.test(pair))).toEqual([]);
    expect(await seen()).toContainEqual(expect.stringMatching(/^0\.00\d+° \d{3}/));
  });

  test('a bad sample after a good one leaves the error alone', async ({ app, page }) => {
    await app.show('lines2d');
    for (const [bad, message] of [
      ['id,x1,x2\nwordy,0.6,oops\n', /oops/],
      ['id,x1,x2,x3\nlong,1,2,3\n', /They must match/],
    ]) {
      await place(app, page, NEWCOMER);
      await expect(page.getByRole('row', { name: /newcomer/ })).toBeVisible();
      await place(app, page, file('bad.csv', bad));
      await expect(page.getByRole('alert')).toContainText(message);
      await expect(page.getByRole('row', { name: /newcomer/ })).toHaveCount(0);
    }
    await app.click('Undo');
    await place(app, page, file('bad.csv', 'id,x1,x2\nwordy,0.6,oops\n'));
    await app.click('Back to the samples placed before');
    await expect(page.getByRole('row', { name: /newcomer/ })).toBeVisible();
  });

  test('an export waits for a study that is running', async ({ app, page }) => {
    await app.show('planes10d');
    await app.pick('Curve', 'RANSAC');
    await quiet(page);
    await page.getByLabel('Show the 95% bootstrap band').check();
    await app.click('Export');
    await expect(page.getByRole('dialog').getByRole('progressbar')).toBeAttached();
    const report = String((await app.saved('Report, with methods as HTML')).buffer);
    expect(report).toMatch(/95% interval<.*\d to \d/);
  });

  test('a good link clears the error of a bad one', async ({ app, page }) => {
    const links = [];
    for (const name of ['cone', 'lines2d']) {
      await app.show(name);
      links.push(await linkOf(page));
    }
    for (const link of links.toReversed()) {
      await page.goto(link.slice(0, -9));
      await expect(page.getByRole('alert')).toContainText('link cannot be opened');
      await page.goto(link);
      await expect(page.getByRole('alert')).toHaveCount(0);
    }
  });
});

test.describe('what format 1 stored', () => {
  test('links open with the same result and view', async ({ app, page, server }) => {
    for (const { link, r2, pressed: names, text } of fixture('format-1-scenes.json')) {
      await page.goto(`${server.url}#/explore/${link}`);
      await expect(app.stat('R²')).toHaveText(r2);
      for (const name of names) await pressed(page, name);
      await expect(page.getByText(text).first()).toBeAttached();
    }
  });

  test('data in the browser opens with the same result and command, also after a change', async ({
    app,
    page,
    server,
  }) => {
    const { address, sse, records } = fixture('format-1-storage.json');
    await page.evaluate(async (json) => {
      const opening = indexedDB.open('keyval-store');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction('keyval', 'readwrite');
      const stored = JSON.parse(json, (_, value) =>
        value?.float64 ? Float64Array.from(value.float64) : value,
      );
      for (const [key, value] of Object.entries(stored)) transaction.objectStore('keyval').put(value, key);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    }, JSON.stringify(records));
    await page.goto(server.url + address);
    await expect(app.stat('SSE')).toHaveText(sse);
    await app.click('Export');
    const report = String((await app.saved('Report, with methods as HTML')).buffer);
    expect(report).toMatch(/fit wings\.tps ages\.csv --missing estimate .*--model pairwise/);
    await app.click('Close');
    await app.click('Table');
    await app.show('cone');
    await page.reload();
    await app.show({ label: 'wings.tps' });
    await expect(app.stat('SSE')).toHaveText(sse);
    await pressed(page, 'Table');
  });
});
