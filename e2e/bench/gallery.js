import { select } from '../support/page.js';
import { longestTask, taskText, withFolder } from './in-page.js';
import { heading, ms, print } from './measure.js';

export async function heapMegabytes(session) {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  return ((usedSize + backingStorageSize) / 2 ** 20).toFixed(0);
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
  });
}
