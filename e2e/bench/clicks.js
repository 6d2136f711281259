// Times a real click until the screen shows what it asked for.
import { drawn } from '../support/page.js';
import { median, ms, withSpread } from './measure.js';

/** A user does not click while the page is still filling in after the last click. */
const REST_MS = 150;

/** Runs in the page. Opens the folders above a row of the tree without selecting them, and scrolls to the row. */
async function revealRow(tree, path) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const rowAt = (title) => [...tree.querySelectorAll('[role=treeitem]')].find((row) => row.title === title);
  async function find(title) {
    for (let top = 0; !rowAt(title); top += tree.clientHeight) {
      if (top > tree.scrollHeight) throw new Error(`The tree has no row for ${title}.`);
      tree.scrollTop = top;
      await nextFrame();
    }
    return rowAt(title);
  }
  const names = path.split('/');
  for (let depth = 1; depth < names.length && !rowAt(path); depth++) {
    const row = await find(names.slice(0, depth).join('/'));
    if (row.ariaExpanded === 'false') row.querySelector('.twisty').click();
    await nextFrame();
  }
  (await find(path)).scrollIntoView({ block: 'nearest' });
}

/**
 * Runs in the page. Gives the times from the next `type` of event to the first frame in which the panel is not busy.
 * The browser says when a frame reached the screen only if it holds new text that is marked, so a dot is added to it.
 */
async function nextToScreen(type) {
  const next = (name) => new Promise((done) => addEventListener(name, done, { once: true, capture: name === 'drop' }));
  const isBusy = () => document.querySelector('main.selection')?.ariaBusy !== 'false';
  const { timeStamp, target } = await next(type);
  if (target.closest('a')) await next('hashchange');
  for (;;) {
    if (isBusy())
      await new Promise((done) => {
        const observer = new MutationObserver(() => isBusy() || done(observer.disconnect()));
        observer.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
      });
    const dot = Object.assign(document.createElement('div'), { textContent: '.', elementTiming: 'dot' });
    dot.style = 'position: fixed; top: 0';
    const { paintTime, renderTime } = await new Promise((done) => {
      const observer = new PerformanceObserver((list) => [observer.disconnect(), done(list.getEntries()[0])]);
      observer.observe({ type: 'element' });
      document.body.append(dot);
    });
    dot.remove();
    if (!isBusy()) return { onScreen: renderTime - timeStamp, ownPart: paintTime - timeStamp };
  }
}

/** Starts to listen for an event. The function that it gives waits for the times from that event. */
export async function startTiming(page, type) {
  await page.evaluate(`void (window.timed = (${nextToScreen.toString()})('${type}'))`);
  return () => page.evaluate(() => window.timed);
}

/**
 * Clicks an element. `onScreen` ends when the frame with the panel is shown. `ownPart` ends when the page has made that
 * frame, and leaves out the browser's turning it into pixels, which for 3D depends on the graphics card.
 */
export async function timeClick(page, element) {
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  const times = await startTiming(page, 'click');
  await page.waitForTimeout(REST_MS);
  await page.mouse.up();
  return times();
}

/** Clicks the tree's row for `path`. */
export async function clickToDrawn(page, path) {
  await drawn(page);
  const tree = page.getByRole('tree', { name: 'Files' });
  await tree.evaluate(revealRow, path);
  return timeClick(page, page.locator(`.tree-row[title=${JSON.stringify(path)}]`));
}

export const clickTab = (page, label) => timeClick(page, page.locator('.tabs').getByText(label, { exact: true }));

export const clickFigures = (clicks) => [
  withSpread(clicks.map(({ onScreen }) => onScreen)),
  `the page’s part ${ms(median(clicks.map(({ ownPart }) => ownPart)))}`,
];
