import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { startServer } from '../server';
import { needs, pathOf } from '../shared';

export { expect, pathOf };

export const sharedFile = (path) => ({
  name: basename(path),
  mimeType: '',
  buffer: readFileSync(pathOf(path)),
});

export const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** The workspace, as a user works it. */
export function workspace(page) {
  const app = {
    stat: (name) => page.locator(`[data-stat="${name}"]`),
    sentence: page.locator('.sentence'),
    settled: () => expect(page.locator('.canvas')).toHaveAttribute('data-status', 'done'),
    click: (name) => page.getByRole('button', { name, exact: true }).click(),
    pick: (label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option }),
    unfold: (title) => page.locator('summary', { hasText: title }).click(),
    open: (files) => page.locator('header input[type=file]').setInputFiles(files),
    async accept() {
      await app.click('Use this data');
      await expect(page.getByRole('dialog')).toHaveCount(0);
      await app.settled();
    },
    /** The name and bytes of the file that a button saves. */
    async saved(button) {
      const [download] = await Promise.all([page.waitForEvent('download'), app.click(button)]);
      return {
        name: download.suggestedFilename(),
        mimeType: '',
        buffer: readFileSync(await download.path()),
      };
    },
    async show(dataset) {
      await page.getByLabel('Data set').selectOption(dataset);
      await app.settled();
    },
    async centreOf(locator) {
      const box = await locator.boundingBox();
      return [box.x + box.width / 2, box.y + box.height / 2];
    },
    /** Drops files on an element, as from the desktop. */
    async drop(files, target = page.locator('.stage')) {
      const dataTransfer = await page.evaluateHandle(
        (given) => {
          const transfer = new DataTransfer();
          for (const { name, bytes } of given) transfer.items.add(new File([Uint8Array.from(bytes)], name));
          return transfer;
        },
        files.map(({ name, buffer }) => ({ name, bytes: [...buffer] })),
      );
      await target.dispatchEvent('drop', { dataTransfer });
    },
  };
  return app;
}

export const test = base.extend({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const server = await startServer();
      await provide(server);
      server.stop();
    },
    { scope: 'worker' },
  ],

  /** Console errors. A test that provokes one takes it out; any that are left fail the test. */
  errors: async ({ page }, provide) => {
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await provide(errors);
    expect(errors).toEqual([]);
  },

  app: async ({ page, context, server, errors }, provide) => {
    // No request leaves the machine. A test that needs an answer from outside gives it with a route of its own.
    await context.route(
      (url) => !url.href.startsWith(server.url),
      (route) => {
        errors.push(`requested ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.goto(server.url);
    const app = workspace(page);
    await app.settled();
    await provide(app);
  },
});

export const needsShared = (path) => needs((absent, reason) => test.skip(absent, reason), path);

/** What axe finds against WCAG 2.2 AA. */
export async function violationsIn(page) {
  const { violations } = await new AxeBuilder({ page })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
    .analyze();
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`,
  );
}

/** How many animation frames the page asks for. */
export const framesInHalfASecond = (page) =>
  page.evaluate(async () => {
    const ask = requestAnimationFrame;
    let frames = 0;
    window.requestAnimationFrame = (tick) => (frames++, ask(tick));
    await new Promise((resolve) => setTimeout(resolve, 500));
    window.requestAnimationFrame = ask;
    return frames;
  });
