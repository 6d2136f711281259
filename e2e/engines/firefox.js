// Drives Firefox over WebDriver BiDi, through Puppeteer.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { findProgram } from './programs.js';

export async function startFirefox({ scratch, size }) {
  const downloads = mkdtempSync(join(scratch, 'downloads-'));
  const browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', ['firefox', 'firefox-esr']),
    // Without a window Firefox has no WebGL.
    headless: false,
    defaultViewport: size,
    extraPrefsFirefox: {
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      'webgl.force-enabled': true,
    },
  });
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (work, ...values) => page.evaluate(work, ...values),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    setFiles: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
    screenshot: () => page.screenshot(),
    takeDownload() {
      // Firefox makes an empty file of the final name, and writes a .part file beside it.
      const [name, ...others] = readdirSync(downloads);
      if (!name || others.length > 0 || name.endsWith('.part')) return undefined;
      const path = join(downloads, name);
      if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
      const bytes = readFileSync(path);
      rmSync(path);
      return { name, bytes };
    },
    close: () => browser.close(),
  };
}
