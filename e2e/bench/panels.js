import { basename } from 'node:path';
import { select } from '../support/page.js';
import { clickFigures, clickTab, clickToDrawn } from './clicks.js';
import { named, spread } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, print } from './measure.js';

const PANELS = {
  archive: /Common\/.*\.piz$|\.(npk|lpk)$/i,
  font: /\.rwf$/i,
  motion: /\.(anm|spl|mts|uva)$/i,
  movie: /\.(str|mpg)$/i,
  script: /(?<!course)\.lua$/i,
  texture: /\.(txd|cmp|tim)$/i,
  car: /VEHICLES\/.*\/(?!debris)[a-z]+[0-5]\.dff$/i,
  model: /TRACKS\/.*\.dff$/i,
  world: /\.bsp$/i,
  sound: /\.(rws|bum)$/i,
  table: /\.(led|ai|rep|dat)$/i,
  text: /\.(txt|log)$/i,
};

/** Five files from the smallest to the largest. One more comes first and is not counted, because it loads the panel's code. */
async function clicksOn(files, click) {
  const clicks = [];
  for (const { path } of spread(files, 6)) clicks.push(await click(path));
  return clicks.slice(1);
}

export async function panels(run) {
  heading('From a click until the panel is on screen, over five files that have not been opened before');
  const report = (name, clicks) => clicks.length > 0 && print(name, ...clickFigures(clicks));
  await withFolder(run, async (page) => {
    for (const [panel, pattern] of Object.entries(PANELS))
      report(panel, await clicksOn(named(run.files, pattern), (path) => clickToDrawn(page, path)));
    const toBytes = (path) => select(page, `${path}?view=contents`).then(() => clickTab(page, 'Bytes'));
    report('bytes', await clicksOn(named(run.files, /\.piz$/i), toBytes));

    heading('The same for a tab of the game’s folder, five times');
    for (const tab of ['Home', 'Voices', 'Languages', 'Gallery']) {
      const clicks = [];
      for (let turn = 0; turn <= 5; turn++) {
        await select(page, `${basename(run.folder)}?view=contents`);
        if (await page.locator('.tabs').getByText(tab, { exact: true }).count()) clicks.push(await clickTab(page, tab));
      }
      report(tab, clicks.slice(1));
    }
  });
}
