// What a user does to the page and sees on it, built on the few things that each engine's driver can do.
import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { decode } from 'fast-png';
import { fragmentOf } from '../support/page.js';
import { takeDownload } from './downloads.js';
import { until } from './until.js';

/** Runs in the page. Gives the middle of the first match that is enabled and that nothing covers. */
function placeOf(selector, name) {
  const isNamed = (element) => !name || (element.ariaLabel ?? element.textContent).trim().startsWith(name);
  const matches = [...document.querySelectorAll(selector)].filter((element) => isNamed(element) && !element.disabled);
  const isExact = (element) => (element.ariaLabel ?? element.textContent).trim() === name;
  for (const element of matches.some(isExact) ? matches.filter(isExact) : matches) {
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
    if (element.contains(document.elementFromPoint(...middle))) return middle;
  }
  return null;
}

/** Runs in the page. */
function collectErrors() {
  window.errors = [];
  window.addEventListener('error', ({ message }) => window.errors.push(message));
  window.addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
}

/** Runs in the page. Passes the files of the helper input to the folder input, with the paths that a picker gives them. */
function pickAsFolder(paths) {
  const [files, folder] = document.querySelectorAll('#folder-files, [data-testid=open-folder]');
  const picked = Array.from(files.files, (file, at) =>
    Object.defineProperty(file, 'webkitRelativePath', { value: paths[at] }),
  );
  Object.defineProperty(folder, 'files', { value: picked, configurable: true });
  folder.dispatchEvent(new Event('change', { bubbles: true }));
  files.remove();
}

export class User {
  constructor(driver, downloads) {
    this.downloads = downloads;
    this.driver = driver;
  }

  async visit(url) {
    await this.driver.goto(url);
    await this.driver.evaluate(collectErrors);
  }

  async reload() {
    await this.driver.reload();
    await this.driver.evaluate(collectErrors);
  }

  /** The uncaught errors since the last call, and the alerts that are on the page. */
  problems() {
    return this.driver.evaluate(() => [
      ...window.errors.splice(0),
      ...Array.from(document.querySelectorAll('[role=alert], .notice[data-error=true]'), (alert) => alert.textContent),
    ]);
  }

  texts(selector) {
    return this.driver.evaluate(
      (all) => Array.from(document.querySelectorAll(all), (match) => match.textContent),
      selector,
    );
  }

  /** Waits for an element, or for one whose text matches `pattern`. */
  see(selector, pattern = /^/) {
    return until(`${selector} ${pattern}`, async () => (await this.texts(selector)).some((text) => pattern.test(text)));
  }

  /** Clicks an element whose label or text is `name`, or else starts with it, once it has stopped moving. */
  async click(selector, name = '') {
    let before;
    const place = await until(name || selector, async () => {
      const now = await this.driver.evaluate(placeOf, selector, name);
      const isStill = String(now) === String(before);
      before = now;
      return isStill && now;
    });
    await this.driver.click(...place);
  }

  press(name) {
    return this.click('button', name);
  }

  /** Types over what is in the field that `label` names. */
  async fill(label, text) {
    await until(label, () =>
      this.driver.evaluate((name) => {
        const field = [...document.querySelectorAll('input')].find((input) =>
          (input.ariaLabel ?? input.labels[0]?.textContent)?.trim().startsWith(name),
        );
        field?.focus();
        field?.select();
        return Boolean(field);
      }, label),
    );
    await this.driver.type(text);
  }

  /** Chooses the option with this text. A list that opens is outside the page, where WebDriver cannot click. */
  choose(text) {
    return this.driver.evaluate((wanted) => {
      const option = [...document.querySelectorAll('option')].find(({ label }) => label === wanted);
      option.selected = true;
      option.closest('select').dispatchEvent(new Event('change', { bubbles: true }));
    }, text);
  }

  /** Gives files to the hidden input behind a button, as the picker that the button opens would. */
  async pick(name, ...paths) {
    await until(name, () =>
      this.driver.evaluate((wanted) => {
        document.querySelector('[data-picking]')?.removeAttribute('data-picking');
        return [...document.querySelectorAll('button:has(+ input[type=file])')]
          .find((button) => (button.ariaLabel ?? button.textContent).trim() === wanted)
          ?.nextElementSibling.toggleAttribute('data-picking');
      }, name),
    );
    await this.driver.setFiles('[data-picking]', paths);
  }

  /** WebDriver cannot pick a folder, so this picks every file in it. */
  async openFolder(folder) {
    const files = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    await this.see('[data-testid=open-folder]');
    await this.driver.evaluate(() =>
      document.body.insertAdjacentHTML('afterbegin', '<input id="folder-files" type="file" multiple hidden>'),
    );
    await this.driver.setFiles('#folder-files', files);
    await this.driver.evaluate(
      pickAsFolder,
      files.map((file) => relative(dirname(folder), file).replaceAll('\\', '/')),
    );
    await this.see('[data-testid=library-status][data-state=ready]');
  }

  async select(path) {
    await this.driver.evaluate(async (fragment) => {
      location.hash = fragment;
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }, fragmentOf(path));
    await this.see('main[aria-busy=false]');
  }

  /** Presses a button, and resolves to the name and bytes of the file that it saves. */
  async saveWith(name) {
    await this.press(name);
    return until(`the download of ${name}`, () => takeDownload(this.downloads));
  }

  /** Waits until more than one in fifty of an element's pixels on screen match. */
  async seePixels(selector, matches) {
    await this.see(selector);
    await until(`${selector} to be drawn`, async () => {
      const [left, top, right, bottom] = await this.driver.evaluate((one) => {
        const box = document.querySelector(one)?.getBoundingClientRect() ?? new DOMRect();
        return [box.left, box.top, box.right, box.bottom].map(Math.floor);
      }, selector);
      const { data, width, channels } = decode(await this.driver.screenshot());
      let count = 0;
      for (let y = top; y < bottom; y++)
        for (let x = left; x < right; x++) if (matches(data.subarray((y * width + x) * channels))) count++;
      return count > ((right - left) * (bottom - top)) / 50;
    });
  }
}
