import { button } from '../support/page.js';
import { longestTask, taskText, withFolder } from './in-page.js';
import { heading, median, ms, print } from './measure.js';

const QUERIES = ['road', 'e', 'city txd', '1_2_1_rd', 'clump_filename', 'contre la', 'wheeel', 'nothing like this'];

/** From each key press until the results are in the document. */
const typingTimes = (page) =>
  page.evaluate(async (queries) => {
    const input = document.querySelector('[role=combobox]');
    const times = [];
    for (const typed of queries.flatMap((query) => Array.from(query, (_, at) => query.slice(0, at + 1)))) {
      const start = performance.now();
      Reflect.set(HTMLInputElement.prototype, 'value', typed, input);
      input.dispatchEvent(new Event('input', { bubbles: true }));
      await Promise.resolve();
      times.push(performance.now() - start);
      await new Promise((done) => setTimeout(done, 40));
    }
    return times;
  }, QUERIES);

export async function inspecting(run) {
  heading('Search and check');
  await withFolder(run, async (page) => {
    await page.waitForTimeout(1500);
    let start = performance.now();
    const indexing = await longestTask(page, async () => {
      await button(page, 'Search').click();
      await page.locator('[data-testid=search-status][data-complete=true]').waitFor({ timeout: 600_000 });
    });
    print('search index', ms(performance.now() - start), taskText(indexing));
    const times = await typingTimes(page);
    print(`a key to results, ${times.length} keys`, `median ${ms(median(times))}`, `worst ${ms(Math.max(...times))}`);

    await page.keyboard.press('Escape');
    await button(page, 'Check library').click();
    start = performance.now();
    await button(page, 'Start the check').click();
    const outcome = await page.locator('[data-status=finished]').textContent({ timeout: 1_800_000 });
    print('check', ms(performance.now() - start), outcome);
  });
}
