// Drives Firefox over WebDriver BiDi, through Puppeteer.
import { launch } from 'puppeteer-core';
import { findProgram } from './programs.js';

export async function startFirefox({ downloads, size }) {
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
    close: () => browser.close(),
  };
}
