// What a tiny file that holds a huge picture costs the browser's processes, through all that a user can do with it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { crc32 } from '../../src/core/formats/codecs/crc32.ts';
import { appears, button, drop, exportZip, saveWith, select, settles } from '../support/page.js';
import { browserMegabytes } from './exports.js';
import { withPage } from './in-page.js';
import { heading, median, print, timerOf, timesInTurns, withSpread } from './measure.js';

const SIDE = 8192;

const bigEndian = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

function chunk(type, ...parts) {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([bigEndian(body.length - 4), body, bigEndian(crc32(body))]);
}

/** One bit a pixel: black, with a white line every 1,024 rows. */
function hugePng() {
  const stride = 1 + SIDE / 8;
  const rows = Buffer.alloc(stride * SIDE);
  for (let y = 0; y < SIDE; y += 1024) rows.fill(255, y * stride + 1, (y + 1) * stride);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', bigEndian(SIDE), bigEndian(SIDE), Buffer.of(1, 0, 0, 0, 0)),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND'),
  ]);
}

const STEPS = {
  selected: (page, name) => select(page, `Huge/${name}`),
  async 'zoomed to 1:1, and a pixel read'(page) {
    await button(page, '1:1').click();
    await page.getByRole('application').hover();
    await settles(page, '[aria-label=Pixel]');
  },
  'saved as a PNG': (page) => saveWith(page, 'Save PNG'),
  'as a thumbnail': (page) => select(page, 'Huge?view=gallery', '.tile canvas'),
  exported: (page) => exportZip(page, 'Converted'),
  async checked(page) {
    await button(page, 'Check library').click();
    await button(page, 'Start the check').click();
    await appears(page, '[data-status=finished]');
  },
};

/** Each step's time, and the most that memory stood above that of the open folder meanwhile. */
const oneVisit = (run, folder, name) =>
  withPage(run, async (page) => {
    await drop(page, [folder]);
    await settles(page);
    const [idle, figures] = [browserMegabytes(run), []];
    for (const step of Object.values(STEPS)) {
      let most = 0;
      const sample = () => (most = Math.max(most, browserMegabytes(run) - idle));
      const watch = setInterval(sample, 100);
      const time = await timerOf(() => step(page, name))().finally(() => clearInterval(watch));
      figures.push({ time, rise: sample() });
    }
    return figures;
  });

export async function hugePicture(run) {
  const [folder, png] = [join(run.scratch, 'Huge'), hugePng()];
  heading(`A 1-bit PNG of ${SIDE}² in ${(png.length / 1000).toFixed(0)} kB, one step after another in a new browser`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'huge.png'), png);
  const [visits] = await timesInTurns([() => oneVisit(run, folder, 'huge.png')]);
  for (const [at, label] of Object.keys(STEPS).entries()) {
    const rises = visits.map((figures) => Math.round(figures[at].rise));
    const memory = `+${median(rises)} MB (${Math.min(...rises)} to ${Math.max(...rises)})`;
    print(label, withSpread(visits.map((figures) => figures[at].time)), memory);
  }
}
