// Waits that stop a clock. Playwright's waits for an element soon look only every half second, which would round times up.
import { fragmentOf } from '../support/page.js';

/** Waits until each of the selectors matches something. */
export const appears = (page, ...selectors) =>
  page.waitForFunction((all) => all.every((selector) => document.querySelector(selector)), selectors, {
    polling: 10,
    timeout: 1_800_000,
  });

/** Waits until what was dropped is listed, the panel is drawn, and any other selectors match. */
export const settles = (page, ...selectors) =>
  appears(page, '[data-testid=library-status][data-state=ready]', 'main[aria-busy=false]', ...selectors);

/** Goes to a path, and waits until the page `settles`. The panel has two frames in which to say that it is busy. */
export async function goTo(page, path, ...selectors) {
  await page.evaluate(async (fragment) => {
    location.hash = fragment;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, fragmentOf(path));
  await settles(page, ...selectors);
}
