// Two copies of the game, beside `diff -rq`, which names the files that differ but does not look inside them.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { drop, select, settles } from '../support/page.js';
import { withPage } from './in-page.js';
import { beside, heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { copyOfGame, repainting, texturesOf } from './mods.js';
import { commandTime, programTime } from './programs.js';

async function pageTime(page, url, folders) {
  await page.goto(url);
  // The library's own list would start on its thumbnails.
  await page.evaluate(() => location.replace('#/?view=changes'));
  await drop(page, folders);
  await page.getByRole('treeitem', { name: 'Other', exact: true }).waitFor();
  await settles(page);
  return timerOf(() => select(page, `?view=compare&item=${folders.map((folder) => basename(folder)).join('//')}`))();
}

export async function comparing(run) {
  heading('Comparing two games');
  const textures = await texturesOf(run);
  await withPage(run, async (page) => {
    for (const some of [textures.slice(0, 1), textures.slice(0, 100)]) {
      const folders = [run.folder, copyOfGame(run, 'Other')];
      await commandTime(['mod', 'install', folders[1], repainting(run, some, 0)]);
      rmSync(join(folders[1], 'mashed-viewer'), { recursive: true });
      const [inPage, command, peer] = await timesInTurns([
        () => pageTime(page, run.url, folders),
        () => commandTime(['diff', ...folders], 1),
        () => programTime('diff', ['-rq', ...folders], 1),
      ]);
      const figures = [`page ${withSpread(inPage)}`, `command ${withSpread(command)}`];
      print(`textures that differ: ${some.length}`, ...figures, ...beside('diff -rq', peer, command));
    }
  });
}
