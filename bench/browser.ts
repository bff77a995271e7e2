// Times the built app in Chromium, from inside the page.
import { chromium, type Locator } from '@playwright/test';
import { median, quantile } from 'd3-array';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from '../scripts/browser.js';
import { aligned } from '../src/cli/terminal';
import { MEGABYTE } from '../src/support/limits';
import { formatInteger } from '../src/support/words';
import { outlines, WRITERS, written } from './inputs';

const folder = mkdtempSync(join(tmpdir(), 'grassmann-bench-'));
const server = spawn(process.execPath, ['dist/cli/main.js', '--port', '0']);
const url = /http\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '';
const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
page.setDefaultTimeout(120_000);

const ms = (time = NaN) => `${formatInteger(Math.round(time))} ms`;
const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
const settled = () => page.locator('.canvas[data-status=done]').waitFor();
const quiet = () => page.locator('progress').first().waitFor({ state: 'detached' });
const rows = [['Work', 'Time', 'Longest script']];

/** Adds a row for some work, with the longest that a script held the page during it. */
async function measure(label: string, work: () => Promise<string | void>): Promise<void> {
  const longest = await page.evaluateHandle(() => {
    const found = { duration: 0 };
    new PerformanceObserver((list) => {
      for (const frame of list.getEntries() as unknown as { scripts: PerformanceEntry[] }[])
        for (const { duration } of frame.scripts) found.duration = Math.max(found.duration, duration);
    }).observe({ type: 'long-animation-frame' });
    return found;
  });
  const started = performance.now();
  const time = (await work()) ?? ms(performance.now() - started);
  await page.waitForTimeout(600);
  const { duration } = await longest.jsonValue();
  rows.push([label, time, duration > 50 ? ms(duration) : 'under 50 ms']);
}

/** From the next event of a type until an element changes. */
const delayOf = (type: string, target: Locator) =>
  target.evaluateHandle(
    (element, name) => ({
      delay: new Promise<number>((resolve) => {
        const watch = () => {
          const started = performance.now();
          const changes = { subtree: true, childList: true, characterData: true };
          new MutationObserver((_, observer) => {
            observer.disconnect();
            resolve(performance.now() - started);
          }).observe(element, changes);
        };
        addEventListener(name, watch, { capture: true, once: true });
      }),
    }),
    type,
  );

/** From each move of the pointer until the page holds the new fit's numbers. */
async function drag(handle: Locator): Promise<string> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await handle.boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const delays = [];
  for (let step = 0; step < 40; step++) {
    const watch = await delayOf('pointermove', page.locator('[data-stat=SSE]'));
    await page.mouse.move(x + (step % 2 ? 60 : -90) + step, y + step);
    delays.push(await watch.evaluate(({ delay }) => delay));
    await page.waitForTimeout(60);
  }
  await page.mouse.up();
  return `${ms(median(delays))} (nine in ten within ${ms(quantile(delays, 0.9))})`;
}

async function show(dataset: string, count?: number): Promise<void> {
  await page.getByLabel('Data set').selectOption(dataset);
  if (count) await page.getByLabel('Samples', { exact: true }).fill(String(count));
  await settled();
}

try {
  await page.goto(url);
  await show('callosum', 200);
  await measure('Drag an age among 200 outlines', () => drag(page.locator('.rug circle').nth(100)));
  await show('lines3d', 500);
  await button('Flat map').click();
  const dot = page.locator('[data-sample=s250] .dot').first();
  await measure('Drag among 500 lines, flat map', () => drag(dot));
  await button('Sphere').click();
  await page.locator('.canvas canvas').waitFor();
  await page.waitForTimeout(1000);
  await measure('Drag a time among 500 lines, sphere', () => drag(page.locator('.rug circle').nth(200)));

  for (const film of ['highway', 'walkway']) {
    await show('lines2d');
    // Chromium lets a stopped worker run on for up to two seconds.
    await page.waitForTimeout(3000);
    await measure(`First result, ${film}`, () => show(film));
  }

  const file = written(join(folder, 'cohort.csv'), WRITERS['wide.csv'](outlines(20_000, 150)));
  await measure(
    `Read ${formatInteger(Math.round(statSync(file).size / MEGABYTE))} MB, 20,000 specimens`,
    async () => {
      await page.locator('header input[type=file]').setInputFiles(file);
      await button('Use this data').waitFor();
    },
  );
  await measure('Fit them', async () => {
    await button('Use this data').click();
    await page.locator('.sentence', { hasText: /^Age/ }).waitFor();
    await settled();
  });
  await measure('Play for two seconds', async () => {
    await button('Play').click();
    await page.waitForTimeout(2000);
    await button('Pause').click();
    return '';
  });
  for (const view of ['Table', 'Specimens', 'Measures', 'Directions']) {
    await measure(`Show their ${view.toLowerCase()}`, async () => {
      await button(view).click();
      await page.locator('.canvas :is(tbody th, svg)').first().waitFor();
    });
  }
  await quiet();
  await measure('Permute for three seconds, then cancel', async () => {
    await button('Test it against chance').click();
    await page.waitForTimeout(3000);
    const watch = await delayOf('click', page.locator('main'));
    await button('Cancel').click();
    return `${ms(await watch.evaluate(({ delay }) => delay))} to cancel`;
  });
  console.log(aligned(rows));
} finally {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
