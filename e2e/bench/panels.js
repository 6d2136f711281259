import { named, spread } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, median, ms, print } from './measure.js';

const PANELS = {
  archive: /Common\/.*\.piz$/i,
  texture: /\.(txd|cmp)$/i,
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
      if (later.length > 0)
        print(panel, `first ${ms(first)}`, `median ${ms(median(later))}`, `worst ${ms(Math.max(...later))}`);
    }
  });
}
