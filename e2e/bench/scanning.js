// The scan of a file of unknown format, on the kinds of bytes in which chance matches are commonest.
import { createCipheriv } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, deflateSync } from 'node:zlib';
import { encodeIma } from '../../src/core/formats/codecs/ima-encoder.ts';
import { drop, select, settles } from '../support/page.js';
import { withPage } from './in-page.js';
import { heading, median, print, timerOf, timesInTurns, withSpread } from './measure.js';

const SIZE = 32e6;
const PART = 1 << 18;

const noise = (size) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, size % 251), Buffer.alloc(16)).update(Buffer.alloc(size));
/** Bytes that pack to about half. */
const packable = (size) => noise(size).map((byte, at) => (byte & 15) + ((at >> 12) & 0x70));

function sound(size) {
  const hiss = noise(size * 2);
  return encodeIma(
    Int16Array.from(hiss, (byte, at) => 9000 * Math.sin(at / 19) * Math.sin(at / 7000) + byte * 4),
    1,
  );
}

/** Each makes some bytes, which are repeated to fill the file. */
const FILLINGS = {
  noise: () => noise(SIZE),
  'bare deflate data': () => deflateRawSync(packable(16 * PART)),
  'zlib streams, which are found': () => deflateSync(packable(PART)),
  'small zlib streams': () => deflateSync(packable(PART / 16)),
  ADPCM: () => sound(8 * PART),
  zeros: () => Buffer.alloc(1),
  'noise that is a quarter 0x78': () => noise(16 * PART).map((byte) => (byte < 64 ? 0x78 : byte)),
  'noise with a zlib header every 16 bytes': () => noise(16 * PART).map((byte, at) => [0x78, 0x9c][at % 16] ?? byte),
  'nothing but zlib headers': () => Buffer.of(0x78, 0x9c),
};

export async function scanning(run) {
  heading(`Scanning ${SIZE / 1e6} MB of unknown format, from the click to the results`);
  const names = Object.values(FILLINGS).map((make, at) => {
    // Noise goes first, so that no format takes the file for its own.
    writeFileSync(join(run.scratch, `${at}.unknown`), Buffer.concat([noise(64), Buffer.alloc(SIZE, make())], SIZE));
    return `${at}.unknown`;
  });
  await withPage(run, async (page) => {
    await drop(
      page,
      names.map((name) => join(run.scratch, name)),
    );
    await settles(page);
    await select(page, '');
    const scan = (name) => () => select(page, `${name}?view=bytes`, 'svg.entropy');
    const all = await timesInTurns(names.map((name) => timerOf(scan(name))));
    for (const [at, label] of Object.keys(FILLINGS).entries())
      print(label, withSpread(all[at]), `${(SIZE / 1000 / median(all[at])).toFixed(0)} MB/s`);
  });
}
