// A disc image with the game in an installer, as the PC's disc has it.
import { mkdtempSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { drop, settles } from '../support/page.js';
import { writeInstaller } from './cabinets.js';
import { writeSample } from './folder.js';
import { withPage } from './in-page.js';
import { heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { commandTime, programTime } from './programs.js';

async function pageTime(page, url, image) {
  await page.goto(url);
  return timerOf(async () => {
    await drop(page, [image]);
    await page.waitForURL(/DATA1\.HDR$/);
    await settles(page);
  })();
}

export async function discs(run) {
  heading('A disc: in the page from the drop to Home, and in the command to list it');
  const place = mkdtempSync(join(run.scratch, 'discs-'));
  const image = join(place, 'Disc.iso');
  await withPage(run, async (page) => {
    for (const folder of [writeSample(place), run.folder]) {
      const { installer } = writeInstaller(folder, place);
      if (Number.isNaN(await programTime('genisoimage', ['-o', image, installer])))
        return print('genisoimage is not installed');
      const [inPage, command] = await timesInTurns([
        () => pageTime(page, run.url, image),
        () => commandTime(['list', image]),
      ]);
      const label = `an ISO of ${Math.round(statSync(image).size / 2 ** 20)} MB`;
      print(label, `page ${withSpread(inPage)}`, `command ${withSpread(command)}`);
    }
  });
}
