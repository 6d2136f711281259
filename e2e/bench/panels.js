import { basename } from 'node:path';
import { named, spread } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, median, ms, print } from './measure.js';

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
  bytes: /\.piz$/i,
};

export async function panels(run) {
  heading('Click to drawn: the panel’s first visit, then the median and worst of up to 9 other files, small to large');
  await withFolder(run, async (page) => {
    for (const [panel, pattern] of Object.entries(PANELS)) {
      const times = [];
      for (const { path } of spread(named(run.files, pattern), 10)) {
        await page.waitForTimeout(250);
        times.push(await clickToDrawn(page, panel === 'bytes' ? `${path}?view=bytes` : path));
      }
      const [first, ...later] = times;
      if (times.length === 1) print(panel, `first ${ms(first)}`);
      if (later.length > 0)
        print(panel, `first ${ms(first)}`, `median ${ms(median(later))}`, `worst ${ms(Math.max(...later))}`);
    }
    for (const view of ['home', 'voices', 'languages', 'gallery']) {
      const visit = async () =>
        clickToDrawn(page, '').then(() => clickToDrawn(page, `${basename(run.folder)}?view=${view}`));
      print(view, `first ${ms(await visit())}`, `second ${ms(await visit())}`);
    }
  });
}
