import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { launchOptions } from '../support/browser.js';
import { button, drop, settles, withoutSavePicker } from '../support/page.js';
import { median, ms } from './measure.js';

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
    page.setDefaultTimeout(1_800_000);
    await withoutSavePicker(page);
    await page.goto(url);
    return await work(page);
  } finally {
    await context.close();
    rmSync(profile, { recursive: true });
  }
}

export const withFolder = (run, work) =>
  withPage(run, async (page) => {
    await drop(page, [run.folder]);
    await settles(page);
    return work(page);
  });

/** From Enter on a button until its download is whole. */
export async function timeSave(page, name) {
  const wanted = button(page, name);
  if (!(await wanted.isVisible())) await button(page, 'More').click();
  await wanted.focus();
  const start = performance.now();
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 600_000 }),
    page.keyboard.press('Enter'),
  ]);
  await download.path();
  return performance.now() - start;
}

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

const taskText = (longest) => (longest ? `longest task ${Math.round(longest)} ms` : 'no task over 50 ms');

/** A browser does not report a task of 50 ms or less, so such a turn counts as 0. */
export const tasksText = (turns) =>
  turns.some(Boolean)
    ? `${taskText(median(turns))} (${turns.filter(Boolean).length} of ${turns.length} had one, of up to ${ms(Math.max(...turns))})`
    : taskText(0);
