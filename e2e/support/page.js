// What the tests and the benchmark do to the page.
import { readFileSync } from 'node:fs';

/** Waits until each of the selectors matches something. Playwright's own waits for an element soon look only every half second. */
export const appears = (page, ...selectors) =>
  page.waitForFunction((all) => all.every((selector) => document.querySelector(selector)), selectors, { polling: 10 });

const [READY, DRAWN] = ['[data-testid=library-status][data-state=ready]', 'main[aria-busy=false]'];
export const ready = (page) => appears(page, READY);
export const drawn = (page) => appears(page, DRAWN);

/** Waits until what was dropped is listed, the panel is drawn, and any other selectors match. */
export const settles = (page, ...selectors) => appears(page, READY, DRAWN, ...selectors);

/** A real drop from the operating system, of files or folders, at a point of the page. `meanwhile` runs just before it lands. */
export async function drop(page, paths, { x, y } = { x: 700, y: 500 }, meanwhile) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  const send = (type) => session.send('Input.dispatchDragEvent', { type, x, y, data });
  await send('dragEnter');
  await send('dragOver');
  await meanwhile?.();
  await send('drop');
  await session.detach();
}

export const fragmentOf = (path) => {
  const [place, query] = path.split('?');
  return `#/${place.split('/').map(encodeURIComponent).join('/')}${query ? `?${query}` : ''}`;
};

/** Goes to a path, and waits until its panel is drawn and any selectors match. It has two frames in which to say that it is busy. */
export async function select(page, path, ...selectors) {
  await page.evaluate(async (fragment) => {
    location.hash = fragment;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }, fragmentOf(path));
  await appears(page, DRAWN, ...selectors);
}

/** Opens a folded part of an inspector. */
export const unfold = (page, title) => page.locator('.fold > summary').getByText(title, { exact: true }).click();

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Clicks a button, and first opens the header's More menu if the button is in there. */
export async function press(page, name) {
  const inMenu = page.locator('.menu-group').getByRole('button', { name, exact: true, includeHidden: true });
  await button(page, name).or(inMenu).first().waitFor({ state: 'attached' });
  if (!(await button(page, name).isVisible())) await button(page, 'More').click();
  await button(page, name).click();
}

async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download', { timeout: 600_000 }), action()]);
  const path = await download.path();
  return {
    name: download.suggestedFilename(),
    path,
    get bytes() {
      return readFileSync(path);
    },
  };
}

export const saveWith = (page, name) => downloadOf(page, () => press(page, name));

export async function exportZip(page, mode, onPress) {
  await press(page, 'Export…');
  await page.getByRole('radio', { name: new RegExp(`^${mode}`) }).check();
  return downloadOf(page, async () => {
    await button(page, 'Save ZIP').focus();
    onPress?.();
    await page.keyboard.press('Enter');
  });
}

/** Saves then arrive as downloads, as they do in Firefox and Safari. */
export const withoutSavePicker = (page) => page.addInitScript('window.showSaveFilePicker = undefined');
