import { dirname } from 'node:path/posix';
import { named, spread } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, median, ms, print, times } from './measure.js';
import { drawCalls } from './models.js';

export async function tracks(run) {
  heading('Click to drawn: a whole track, and its world alone (medians of 5)');
  await withFolder(run, async (page) => {
    for (const script of spread(named(run.files, /\/course\.lua$/i), 3)) {
      const track = dirname(script.path);
      const name = (await script.read()).assets[1].calls.findLast((call) => call.name === 'World_Bsp_Filename')
        .values[0];
      const [world, whole] = [[], []];
      let calls = 0;
      for (let turn = 0; turn < 5; turn++) {
        for (const [path, figures] of [
          [`${track}/${name}`, world],
          [track, whole],
        ]) {
          await clickToDrawn(page, `${track}?view=contents`);
          await page.waitForTimeout(500);
          figures.push(await clickToDrawn(page, path));
        }
        calls = await drawCalls(page);
      }
      print(
        track.split('/').at(-1),
        ms(median(whole)),
        `world ${ms(median(world))}`,
        times(median(whole) / median(world)),
        `${calls} draw calls`,
      );
    }
  });
}
