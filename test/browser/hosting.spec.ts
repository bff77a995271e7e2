import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { expect, sharedFile, test, workspace } from './fixtures';

/** A server of this test's own, on a free port of loopback. */
async function listening(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, stop };
}

/** The built app as plain files in a folder of a site, with no headers of ours. */
async function staticHost(replaced = {}) {
  const files = sirv(fileURLToPath(new URL('../../dist/app', import.meta.url)));
  const { url, stop } = await listening((request, response) => {
    const [, inside] = /^\/some\/folder(\/.*)/.exec(request.url) ?? [];
    if (inside in replaced)
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(replaced[inside]);
    else if (inside) files(Object.assign(request, { url: inside }), response);
    else response.writeHead(404).end();
  });
  return { url: `${url}/some/folder/`, stop };
}

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it works under a sub-path, and after one visit with the server gone', async ({
    page,
    errors: _errors,
  }) => {
    const host = await staticHost();
    const app = workspace(page);
    await page.goto(host.url);
    await app.settled();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.stop();
    const session = await page.context().newCDPSession(page);
    await session.send('Network.clearBrowserCache');

    await page.reload();
    await app.show('lines3d');
    await expect(page.locator('.canvas canvas')).toBeVisible();
    await expect(page.locator('.plot svg').first()).toBeVisible();
    await app.drop([sharedFile('expected/planes-3d.csv')]);
    await app.accept();
    await expect(app.stat('SSE')).toHaveText('0.642258');
    await page.goto(`${host.url}#/learn/curvature`);
    await expect(page.locator('.katex').first()).toBeVisible();
  });

  test('a newer version waits until it is asked for', async ({ page, errors: _errors }) => {
    const replaced = {};
    const host = await staticHost(replaced);
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    replaced['/sw.js'] = `${await (await fetch(`${host.url}sw.js`)).text()}\n// Newer.`;
    await page.reload();
    const offer = page.getByRole('button', { name: 'Load the new version' });
    await Promise.all([page.waitForEvent('load'), offer.click()]);
    await workspace(page).settled();
    await expect(offer).toHaveCount(0);
    host.stop();
  });
});

test('the content policy stops requests to another origin', async ({ page, server }) => {
  const asked = [];
  const other = await listening((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end();
  });
  const host = await staticHost();
  const tryFetch = (url) =>
    fetch(url).then(
      () => 'sent',
      () => 'stopped',
    );
  await page.goto(`${other.url}/control`);
  expect(await page.evaluate(tryFetch, `${other.url}/allowed`)).toBe('sent');

  await page.goto(host.url);
  expect(await page.evaluate(tryFetch, `${other.url}/leak`)).toBe('stopped');
  await page.evaluate(
    (src) =>
      Object.assign(new Image(), { src })
        .decode()
        .catch(() => {}),
    `${other.url}/leak`,
  );
  // The command's own server covers workers too.
  await page.goto(server.url);
  await workspace(page).settled();
  expect(await page.workers()[0].evaluate(tryFetch, `${other.url}/leak`)).toBe('stopped');

  expect(asked).not.toContain('/leak');
  for (const own of [other, host]) own.stop();
});
