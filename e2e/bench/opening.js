import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { drop } from '../support/page.js';
import { heapMegabytes } from './gallery.js';
import { longestTask, taskText, withPage } from './in-page.js';
import { heading, ms, print } from './measure.js';

const COUNT_READS = `self.bytesRead = 0;
  Blob.prototype.arrayBuffer = new Proxy(Blob.prototype.arrayBuffer, { apply: (read, blob) => ((self.bytesRead += blob.size), read.call(blob)) });`;

export async function opening(run) {
  heading('Opening');
  const total = run.files.filter(({ isLoose }) => isLoose).reduce((sum, { size }) => sum + size, 0);
  await withPage(run, async (page) => {
    const scripts = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .filter((name) => name.endsWith('.js')),
    );
    const sizes = scripts.map((url) => gzipSync(readFileSync(`dist${new URL(url).pathname}`)).length);
    print(
      'script before the first drop',
      `${(sizes.reduce((sum, size) => sum + size, 0) / 1000).toFixed(0)} kB gzipped`,
    );
    await page.context().route(/\/worker-[^/]*\.js$/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: COUNT_READS + (await response.text()) });
    });
    await page.evaluate(() => {
      window.opened = new Promise((done) =>
        addEventListener(
          'drop',
          async ({ timeStamp }) => {
            while (!document.querySelector('[role=treeitem]')) await new Promise(requestAnimationFrame);
            done(performance.now() - timeStamp);
          },
          { capture: true },
        ),
      );
    });
    let [time, read] = [0, 0];
    const longest = await longestTask(page, async () => {
      await drop(page, [run.folder]);
      time = await page.evaluate(() => window.opened);
      for (const worker of page.workers()) read += await worker.evaluate(() => self.bytesRead ?? 0);
    });
    print(`drop to tree, ${run.files.length} files`, ms(time), taskText(longest));
    await page.waitForTimeout(2500);
    print(
      'page heap once Home is drawn',
      `${await heapMegabytes(await page.context().newCDPSession(page))} MB`,
      taskText(await page.evaluate(() => window.longest)),
    );
    print('bytes read by the tree', `${read} of ${total}`, `${((read / total) * 100).toFixed(2)}%`);
  });
}
