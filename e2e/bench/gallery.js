import { select } from '../support/page.js';
import { longestTask, taskText, withFolder } from './in-page.js';
import { heading, median, ms, print } from './measure.js';

export async function heapMegabytes(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  return ((usedSize + backingStorageSize) / 2 ** 20).toFixed(0);
}

async function showScreen(element, share) {
  element.scrollTop = element.scrollHeight * share;
  await new Promise(requestAnimationFrame);
  do await new Promise((done) => setTimeout(done, 50));
  while (element.querySelector('.thumbnail:empty'));
}

export async function gallery(run) {
  heading('Gallery of everything');
  await withFolder(run, async (page) => {
    const start = performance.now();
    await select(page, '?view=gallery');
    const first = performance.now() - start;
    const count = await page
      .locator('[data-testid=gallery-count][data-complete=true]')
      .textContent({ timeout: 300_000 });
    print(count, `first rows ${ms(first)}`, `all listed ${ms(performance.now() - start)}`);

    const session = await page.context().newCDPSession(page);
    const heaps = [await heapMegabytes(session)];
    let longest = 0;
    for (let quarter = 1; quarter <= 4; quarter++) {
      const scroll = () =>
        page.locator('.gallery').evaluate(async (element, share) => {
          while (element.scrollTop < (element.scrollHeight - element.clientHeight) * share - 1) {
            element.scrollTop += 150;
            await new Promise(requestAnimationFrame);
          }
        }, quarter / 4);
      longest = Math.max(longest, await longestTask(page, scroll));
      heaps.push(await heapMegabytes(session));
    }
    print('scrolled end to end, 150 px a frame', taskText(longest), `page heap by quarter ${heaps.join(', ')} MB`);

    await page.getByLabel('Show').selectOption('model');
    const screens = [];
    const stopping = await longestTask(page, async () => {
      for (const share of [0, 0.25, 0.5, 0.75, 1]) {
        const scrolled = performance.now();
        await page.locator('.gallery').evaluate(showScreen, share);
        screens.push(performance.now() - scrolled);
      }
    });
    print('stopping on five screens of models', taskText(stopping), `a screen is full in ${ms(median(screens))}`);
  });
}
