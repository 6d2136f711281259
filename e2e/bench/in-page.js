import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { launchOptions } from '../support/browser.js';
import { drawn, drop, fragmentOf, ready, withoutSavePicker } from '../support/page.js';

/** Runs `work` on a new page with an ordinary profile: a private window keeps its files in memory. */
export async function withPage({ url, scratch }, work) {
  const profile = mkdtempSync(join(scratch, 'profile-'));
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions(),
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  });
  try {
    const page = await context.newPage();
    await withoutSavePicker(page);
    await page.goto(url);
    return await work(page);
  } finally {
    await context.close();
  }
}

export const withFolder = (run, work) =>
  withPage(run, async (page) => {
    await drop(page, [run.folder]);
    await ready(page);
    await drawn(page);
    return work(page);
  });

/** Milliseconds from selecting `path` to the start of the frame that shows its panel. */
export const clickToDrawn = (page, path) =>
  page.evaluate(async (fragment) => {
    const start = performance.now();
    location.hash = fragment;
    await new Promise((done) => addEventListener('hashchange', done, { once: true }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('main').ariaBusy === 'true');
    return performance.now() - start;
  }, fragmentOf(path));

/** The longest main-thread task during `work`, or 0 if none took over 50 ms. */
export async function longestTask(page, work) {
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
  });
  await work();
  return page.evaluate(() => window.longest);
}

export const taskText = (longest) => (longest ? `longest task ${Math.round(longest)} ms` : 'no task over 50 ms');
