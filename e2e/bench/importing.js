// A sound, a model and a table: in the page from picking the file until it is a change, and in the command as a mod.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetOf } from '../../src/core/assets/asset.ts';
import { newGlb } from '../../src/testing/models.js';
import { floatWav, tone } from '../../src/testing/sound.js';
import { button, press, select } from '../support/page.js';
import { named, spread } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { copyOfGame, installTime, writeMod } from './mods.js';

const RATE = 48_000;

/** A rippled square of `side` × `side` cells, each of two triangles. */
function sheetGlb(side, seed) {
  const [POSITION, indices] = [[], []];
  for (let z = 0; z <= side; z++)
    for (let x = 0; x <= side; x++) {
      const at = POSITION.push(x / side, Math.sin(x + z + seed) / side, z / side) / 3 - 1;
      if (x > 0 && z > 0) indices.push(at - side - 2, at - 1, at, at - side - 2, at, at - side - 1);
    }
  return newGlb({ POSITION, NORMAL: POSITION.map((_, at) => Number(at % 3 === 1)), indices });
}

/** Each job's `make` gives other bytes for each seed, so that no cache helps. */
async function jobsOf({ files }) {
  const [bank] = spread(named(files, /\/english\/[^/]*\.rws$/i), 2);
  const [music] = named(files, /\/cdaudio\.rws$/i);
  const [model] = spread(named(files, /\/TRACKS\/.*\.piz\/[^/]*\.dff$/i), 3).slice(-2);
  const [table] = named(files, /\.piz\/ENGLISH\.DAT$/i);
  const sound = async (file, seconds) => ({
    name: `a stereo WAV of ${seconds} s`,
    path: file.path,
    suffix: `/000_${assetOf(await file.read(), 'sounds').clips[0].name}.wav`,
    opener: 'Replace…',
    make: (seed) => floatWav(RATE, ...[440, 660].map((hertz) => tone(hertz + seed, RATE, seconds * RATE))),
  });
  const glb = (side) => ({
    name: `a GLB of ${2 * side * side} triangles`,
    path: model.path,
    suffix: '.glb',
    opener: 'Replace the model…',
    make: (seed) => sheetGlb(side, seed),
  });
  const csv = (count) => ({
    name: `a CSV, strings: ${count}`,
    path: table.path,
    suffix: '.csv',
    opener: 'Import CSV…',
    make: (seed) =>
      Buffer.from(`Id,Text\n${Array.from({ length: count }, (_, id) => `${id},Text ${seed}\n`).join('')}`),
  });
  return [
    ...(bank ? [await sound(bank, 2)] : []),
    ...(music ? [await sound(music, 120)] : []),
    ...(model ? [glb(16), glb(160)] : []),
    ...(table ? [csv(1), csv(assetOf(await table.read(), 'tables').tables[0].rows.length)] : []),
  ];
}

async function pageTime(page, { opener }, file) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, opener)]);
  const time = await timerOf(async () => {
    await chooser.setFiles(file);
    await page.waitForFunction(() => {
      const apply = document.querySelector('dialog [type=submit]:enabled');
      apply?.click();
      return apply;
    });
    await page.waitForFunction(() => /Changes \(\d/.test(document.body.textContent));
  })();
  await page.keyboard.press('ControlOrMeta+z');
  await button(page, 'Changes').waitFor();
  return time;
}

export async function importing(run) {
  heading('Importing: in the page until it is a change, and in the command until it is installed');
  const game = copyOfGame(run);
  let seed = 0;
  await withFolder(run, async (page) => {
    for (const job of await jobsOf(run)) {
      await select(page, job.path);
      const file = join(run.scratch, `import${job.suffix.slice(-4)}`);
      let bytes;
      const [inPage, command] = await timesInTurns([
        async () => {
          writeFileSync(file, (bytes = await job.make(++seed)));
          return pageTime(page, job, file);
        },
        () => installTime(run, game, writeMod(run, { [job.path + job.suffix]: bytes })),
      ]);
      print(job.name, `page ${withSpread(inPage)}`, `command ${withSpread(command)}`);
    }
  });
}
