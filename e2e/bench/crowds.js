// Thousands of models beside as many dictionaries. The time for each model should not grow with their number.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crowdOf, TEXTURE_PLACES } from '../../src/testing/crowd.js';
import { heading, median, ms, print, timesInTurns, withSpread } from './measure.js';
import { commandTime } from './programs.js';

const COUNTS = [250, 1000, 4000];
const PLACES = Object.values(TEXTURE_PLACES);

/** A third of the models find their texture in their own dictionary, a third in another, and a third nowhere. */
function writeCrowd(parent, count) {
  const folder = join(parent, `Crowd${count}`);
  mkdirSync(folder);
  for (const [name, bytes] of Object.entries(crowdOf(count, (number) => PLACES[number % 3](number, count))))
    writeFileSync(join(folder, name), bytes);
  return folder;
}

export async function crowds({ scratch }) {
  heading('Converting a folder of small models and as many dictionaries, by the command');
  const out = join(scratch, 'converted');
  const convert = (folder) => async () => {
    const time = await commandTime(['convert', folder, '-o', out]);
    rmSync(out, { recursive: true });
    return time;
  };
  const all = await timesInTurns(COUNTS.map((count) => convert(writeCrowd(scratch, count))));
  for (const [at, count] of COUNTS.entries())
    print(`${count} of each`, withSpread(all[at]), `${ms(median(all[at]) / count)} a model`);
}
