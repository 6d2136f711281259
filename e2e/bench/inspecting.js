import { spawnSync } from 'node:child_process';
import { appears, button } from '../support/page.js';
import { longestTask, tasksText, withFolder } from './in-page.js';
import { heading, print, timerOf, timesInTurns, withSpread } from './measure.js';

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

/** Builds the search index in a new browser, and types queries. */
const search = (run) =>
  withFolder(run, async (page) => {
    await page.waitForTimeout(1500);
    const start = performance.now();
    const task = await longestTask(page, async () => {
      await button(page, 'Search').click();
      await appears(page, '[data-testid=search-status][data-complete=true]');
    });
    const indexing = performance.now() - start;
    const slowestKey = Math.max(...(await typingTimes(page)));
    return { task, indexing, slowestKey };
  });

const checkInPage = (run) =>
  withFolder(run, async (page) => {
    await page.waitForTimeout(1500);
    await button(page, 'Check library').click();
    await button(page, 'Start the check').focus();
    const start = performance.now();
    await page.keyboard.press('Enter');
    await appears(page, '[data-status=finished]');
    return performance.now() - start;
  });

export async function inspecting(run) {
  heading('Search and check');
  const [searches, inPage, byCommand] = await timesInTurns([
    () => search(run),
    () => checkInPage(run),
    timerOf(() => spawnSync(process.execPath, ['dist/node/command.js', 'check', run.folder], { stdio: 'ignore' })),
  ]);
  const all = (name) => searches.map((figures) => figures[name]);
  print('search index', withSpread(all('indexing')), tasksText(all('task')));
  print('the slowest key of several queries, to its results', withSpread(all('slowestKey')));
  print('check: page', withSpread(inPage));
  print('check: command', withSpread(byCommand));
}
