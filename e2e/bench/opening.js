import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { drop, fragmentOf, ready } from '../support/page.js';
import { clickFigures, clickToDrawn, startTiming } from './clicks.js';
import { named } from './folder.js';
import { longestTask, tasksText, withPage } from './in-page.js';
import { heading, print, withSpread } from './measure.js';

const COUNT_READS = `self.bytesRead = 0;
  Blob.prototype.arrayBuffer = new Proxy(Blob.prototype.arrayBuffer, { apply: (read, blob) => ((self.bytesRead += blob.size), read.call(blob)) });`;

/** These are the same each time. Counting the reads slows the workers' start, so it has a visit of its own. */
async function printSizes(run, page) {
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.js')),
  );
  const sizes = scripts.map((url) => gzipSync(readFileSync(`dist${new URL(url).pathname}`)).length);
  print('script before the first drop', `${(sizes.reduce((sum, size) => sum + size, 0) / 1000).toFixed(0)} kB gzipped`);
  await page.context().route(/\/worker-[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: COUNT_READS + (await response.text()) });
  });
  // Home would go on to read files for its pictures.
  await page.evaluate((fragment) => (location.hash = fragment), fragmentOf(`${basename(run.folder)}?view=contents`));
  await drop(page, [run.folder]);
  await ready(page);
  let read = 0;
  for (const worker of page.workers()) read += await worker.evaluate(() => self.bytesRead ?? 0);
  const total = run.files.filter(({ isLoose }) => isLoose).reduce((sum, { size }) => sum + size, 0);
  print('bytes read to list it', `${read} of ${total}`, `${((read / total) * 100).toFixed(2)}%`);
}

async function firstVisit(run, page) {
  const times = await startTiming(page, 'drop');
  let opened;
  const longest = await longestTask(page, async () => {
    await drop(page, [run.folder]);
    opened = await times();
    // Home's thumbnails fill in meanwhile.
    await page.waitForTimeout(2500);
  });
  const [model] = named(run.files, /\.dff$/i);
  return { opened, longest, model: model && (await clickToDrawn(page, model.path)) };
}

export async function opening(run) {
  heading('Opening, in a new browser each time');
  await withPage(run, (page) => printSizes(run, page));
  const visits = [];
  for (let turn = 0; turn < 5; turn++) visits.push(await withPage(run, (page) => firstVisit(run, page)));
  print(
    `drop to the tree and first panel, ${run.files.length} files`,
    withSpread(visits.map(({ opened }) => opened.onScreen)),
    tasksText(visits.map(({ longest }) => longest)),
  );
  if (visits[0].model)
    print('the first model, which starts the 3D view', ...clickFigures(visits.map(({ model }) => model)));
}
