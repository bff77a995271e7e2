import { expect, workspace } from './fixtures';

/** Runs in the page. What is inert is the dimmed remnant of an earlier result, and not part of the screen. */
function describeScreen() {
  const live = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => !element.closest('[inert]'));
  const stopped = document.querySelector('.canvas').dataset.status === 'stopped';
  const textOf = (selector) => live(selector).map((element) => element.innerText);
  const controlOf = (element) => [
    element.labels?.[0]?.textContent ?? element.ariaLabel,
    element.type === 'checkbox'
      ? element.checked
      : (element.selectedOptions?.[0]?.label.replace(/ \(\d+\)$/, '') ?? element.value),
  ];
  const controls = (selector) =>
    live(selector)
      .filter(({ type }) => type !== 'file')
      .map(controlOf);
  const geometryOf = (element) =>
    ['d', 'cx', 'cy', 'transform', 'stroke'].map((name) => element.getAttribute(name) ?? '').join('|');
  const rounded = (text) => text.replace(/\d+\.\d+/g, (number) => Number(number).toFixed(1));
  const hashOf = (text) => text.split('').reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) | 0, 0);

  const always = {
    settings: controls('.settings :is(input, select)'),
    open: textOf('details[open] > summary'),
    mode: textOf('[aria-label=Mode] [aria-pressed=true]'),
    timeline: [
      ...controls('.footer input'),
      ...live('.footer [role=slider]').map((handle) => handle.ariaValueNow),
    ],
    problem: live('.stage [role=alert] p').map((notice) => notice.firstChild.textContent),
  };
  if (stopped) return always;
  return {
    ...always,
    pressed: textOf('main [aria-pressed=true]'),
    controls: controls(':is(.stage, .results) :is(input, select)'),
    results: textOf('.results'),
    words: textOf('.canvas, .caption'),
    drawings: live(':is(.canvas, .results) svg').map((svg) =>
      hashOf(rounded([...svg.querySelectorAll('path, circle')].map(geometryOf).join())),
    ),
    canvases: live('.canvas canvas').map((canvas) => hashOf(canvas.toDataURL())),
  };
}

/** Waits until nothing is being computed, loaded or stored. */
export async function quiet(page) {
  await expect(page.locator('.canvas:not([data-status=running])')).toBeAttached();
  await expect(
    page.locator('[aria-busy=true], .working, .plot:not(:has(svg))').and(page.locator(':not([inert] *)')),
  ).toHaveCount(0);
}

/** The screen's controls, words and drawings, once they have come to rest. */
export async function screenOf(page) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  let [last, screen] = [undefined, undefined];
  do {
    last = screen;
    await quiet(page);
    await page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 60)));
    screen = await page.evaluate(describeScreen);
  } while (JSON.stringify(screen) !== JSON.stringify(last));
  return screen;
}

export const expectScreen = (page, screen, message) =>
  expect.poll(() => screenOf(page), { message }).toEqual(screen);

/** Saves the project file that Export offers. */
export async function projectOf(page) {
  const app = workspace(page);
  await app.click('Export');
  const project = await app.saved('Project: data and settings as FILE');
  await app.click('Close');
  return project;
}

export async function linkOf(page) {
  const app = workspace(page);
  await app.click('Share');
  const link = await page.getByLabel('A link to this scene').inputValue();
  await app.click('Close');
  return link;
}

/** A page in a browser that has stored nothing. */
export async function freshPage(browser, url) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  await context.route(
    (asked) => asked.origin !== new URL(url).origin,
    (route) => route.abort(),
  );
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Makes the workers that are running now answer nothing more, which stands in for work of any length. */
export async function stallWorkers(page) {
  for (const worker of page.workers()) await worker.evaluate(() => void (self.postMessage = () => {}));
}

export const cancelOnStage = (page) =>
  page.locator('.notices').getByRole('button', { name: 'Cancel' }).click();
