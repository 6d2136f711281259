import { basename } from 'node:path';
import { select } from '../support/page.js';
import { longestTask, tasksText, withFolder } from './in-page.js';
import { heading, print, withSpread } from './measure.js';

/** Runs in the page. Gives the time from a jump until the frame in which every tile has its picture. */
async function showScreen(element, share) {
  const start = performance.now();
  element.scrollTop = element.scrollHeight * share;
  do await new Promise(requestAnimationFrame);
  while (element.querySelector('.thumbnail:empty'));
  return performance.now() - start;
}

async function scrollFor(element, frames) {
  for (let frame = 0; frame < frames; frame++) {
    element.scrollTop += 150;
    await new Promise(requestAnimationFrame);
  }
}

async function timeListing(run, page) {
  const start = performance.now();
  await select(page, `${basename(run.folder)}?view=gallery`, '[data-testid=gallery-count][data-complete=true]');
  return performance.now() - start;
}

async function browse(page) {
  const grid = page.locator('.gallery');
  for (const kind of ['picture', 'model']) {
    await page.getByLabel('Show').selectOption(kind);
    await page.waitForTimeout(300);
    const screens = [];
    for (const share of [0.9, 0.7, 0.5, 0.3, 0.1]) screens.push(await grid.evaluate(showScreen, share));
    print(`a jump to a full screen of ${kind}s`, withSpread(screens));
  }
  // This comes last, because the thumbnails that it passes are remembered.
  await page.getByLabel('Show').selectOption('any');
  const tasks = [];
  for (let turn = 0; turn < 5; turn++) tasks.push(await longestTask(page, () => grid.evaluate(scrollFor, 60)));
  print('scrolling for 60 frames, 150 px each', tasksText(tasks));
}

export async function gallery(run) {
  heading('Gallery of everything');
  const times = [];
  // The page remembers what it has listed, so each turn has a new one.
  for (let turn = 1; turn <= 5; turn++)
    await withFolder(run, async (page) => {
      times.push(await timeListing(run, page));
      if (turn < 5) return;
      print(`listing ${await page.getByTestId('gallery-count').textContent()}`, withSpread(times));
      await browse(page);
    });
}
