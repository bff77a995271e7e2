import { range } from 'd3-array';
import { readFileSync } from 'node:fs';
import { expect, file, framesInHalfASecond, sharedFile, test, workspace } from './fixtures';

const PLANES = sharedFile('expected/planes-3d.csv');
const LINES = sharedFile('expected/lines-3d.csv');
const PROJECT = readFileSync(new URL('../fixtures/format-1.grassmann', import.meta.url));

async function use(app, given) {
  await app.open([given]);
  await app.accept();
}

test('after a storm of changes, the result is that of the last settings', async ({ app, page }) => {
  await app.show('planes10d');
  await app.pick('Curve', 'Time-warped');
  await app.settled();
  const calm = await app.stat('SSE').textContent();

  await page.evaluate(async () => {
    const choose = (value) => {
      const select = [...document.querySelectorAll('select')].find((own) =>
        [...own.options].some((option) => option.value === value || option.label === value),
      );
      select.selectedIndex = [...select.options].findIndex(
        (own) => own.value === value || own.label === value,
      );
      select.dispatchEvent(new Event('change', { bubbles: true }));
    };
    const sets = ['highway', 'lines3d', 'callosum', 'sines', 'planes3d', 'cone', 'walkway', 'planes10d'];
    const models = ['Continuous piecewise', 'RANSAC', 'Pairwise search', 'Geodesic', 'Time-warped'];
    for (let turn = 0; turn < 80; turn++) {
      choose(sets[turn % sets.length]);
      await new Promise((resolve) => setTimeout(resolve, turn % 7));
      choose(models[turn % models.length]);
      await new Promise((resolve) => setTimeout(resolve, turn % 13 === 0 ? 450 : 0));
    }
  });
  await app.settled();
  await expect(app.stat('SSE')).toHaveText(calm);
});

test('200 switches of data set leave the heap, the workers and the GPU flat', async ({ app, page }) => {
  test.slow();
  await page.addInitScript(() => {
    const contexts = [];
    const prototype = WebGL2RenderingContext.prototype;
    const [createBuffer, deleteBuffer] = ['createBuffer', 'deleteBuffer'].map((name) => prototype[name]);
    const held = new WeakMap();
    prototype.createBuffer = function () {
      if (!held.has(this)) contexts.push(new WeakRef(this));
      held.set(this, (held.get(this) ?? 0) + 1);
      return createBuffer.call(this);
    };
    prototype.deleteBuffer = function (buffer) {
      held.set(this, held.get(this) - 1);
      deleteBuffer.call(this, buffer);
    };
    window.buffersOfLiveContexts = () =>
      contexts.flatMap((own) => (own.deref()?.isContextLost() === false ? held.get(own.deref()) : []));
  });
  await page.reload();
  const session = await page.context().newCDPSession(page);

  async function useAfter(switches) {
    const sets = ['callosum', 'lines2d', 'planes10d', 'planes3d', 'lines3d'];
    for (const turn of range(switches)) await app.show(sets[turn % sets.length]);
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    // A canvas lets go of its context half a second after it leaves the page.
    await expect.poll(() => page.evaluate(() => window.buffersOfLiveContexts().length)).toBe(1);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    const [buffers] = await page.evaluate(() => window.buffersOfLiveContexts());
    return { megabytes: (usedSize + backingStorageSize) / 2 ** 20, workers: page.workers().length, buffers };
  }

  const before = await useAfter(40);
  const after = await useAfter(200);

  expect(after.workers).toBeLessThanOrEqual(before.workers + 1);
  expect(after.buffers).toBeLessThanOrEqual(1.5 * before.buffers);
  expect(after.megabytes).toBeLessThan(before.megabytes + 5);
});

test('a long drag on the sphere leaves no GPU buffers behind', async ({ app, page }) => {
  await page.addInitScript(() => {
    window.buffers = 0;
    for (const [name, change] of Object.entries({ createBuffer: 1, deleteBuffer: -1 })) {
      const own = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...given) {
        window.buffers += change;
        return own.apply(this, given);
      };
    }
  });
  await page.reload();
  await app.show('planes3d');
  async function buffersAfter(counts) {
    for (const count of counts) {
      await page.getByLabel('Samples', { exact: true }).fill(String(count));
      await app.settled();
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
    }
    return page.evaluate(() => window.buffers);
  }
  await expect(page.locator('.canvas canvas')).toBeVisible();
  const before = await buffersAfter([11, 12]);
  expect(before).toBeGreaterThan(0);
  expect(await buffersAfter([...range(13, 30), 12])).toBe(before);
});

test('a lost WebGL context is replaced', async ({ app, page }) => {
  await app.show('lines3d');
  const canvas = page.locator('.canvas canvas');
  const isDrawn = () =>
    canvas.evaluate((own) => !own.dataset.lost && own.toDataURL().length > 20_000).catch(() => false);
  await expect.poll(isDrawn).toBe(true);
  await canvas.evaluate((own) => {
    own.dataset.lost = 'yes';
    own.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
  });
  await expect.poll(isDrawn).toBe(true);
});

for (const [fault, provoke] of Object.entries({
  denied: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
})) {
  test(`with storage ${fault}, it says so and keeps the data for as long as the page`, async ({
    app,
    page,
  }) => {
    await page.addInitScript(provoke);
    await page.reload();
    await use(app, PLANES);
    await expect(page.getByRole('alert')).toContainText('a reload will lose it');
    await app.show('lines2d');
    await app.show({ label: PLANES.name });
    await expect(app.stat('SSE')).toHaveText('0.642258');
  });
}

test('a damaged link or project file is refused, and the data on screen stays', async ({
  app,
  page,
  server,
}) => {
  await app.show('lines3d');
  const link = page.url();
  await use(app, PLANES);
  const alert = page.getByRole('alert');
  for (const [act, message] of [
    [() => app.open([file('cut.grassmann', PROJECT.subarray(0, 200))]), /cut\.grassmann: it is not a whole/],
    [() => page.goto(link.slice(0, -9)), /link cannot be opened.*damaged/],
    [() => page.goto(`${server.url}#/own/unknown`), /opened in another browser/],
  ]) {
    await act();
    await expect(alert).toContainText(message);
    await expect(app.stat('SSE')).toHaveText('0.642258');
    await app.click('Dismiss');
  }
});

test('two tabs each keep their own data, and see the other’s', async ({ app, page, context, server }) => {
  const second = await context.newPage();
  await second.goto(server.url);
  const other = workspace(second);
  await use(app, PLANES);
  await use(other, LINES);
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole('option', { name: LINES.name })).toBeAttached({ timeout: 2000 });
  }).toPass();
  await expect(app.stat('SSE')).toHaveText('0.642258');
  await app.show({ label: LINES.name });
  await expect(app.stat('SSE')).toHaveText('0.528226');
});

test('data too large for one message reaches the worker and storage whole', async ({ app, page }) => {
  const rows = range(3000).map((i) => [i, ...range(200).map((k) => ((i * k * k + k) % 97) + (k ? 0 : 999))]);
  const header = ['r', ...range(1, 201).map((k) => `x${k}`)];
  await use(app, file('large.csv', [header, ...rows].join('\n')));
  await expect(page.getByText('3,000 lines in 200 dimensions')).toBeVisible();
  const sse = await app.stat('SSE').textContent();
  const second = await page.context().newPage();
  await expect(async () => {
    await second.goto('about:blank');
    await second.goto(page.url());
    await expect(workspace(second).stat('SSE')).toHaveText(sse, { timeout: 5000 });
  }).toPass();
});

test('an idle workspace draws nothing', async ({ app, page }) => {
  for (const dataset of ['callosum', 'lines3d', 'sines']) {
    await app.show(dataset);
    await expect.poll(() => framesInHalfASecond(page)).toBe(0);
  }
});
