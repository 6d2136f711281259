// Fits photographs to a palette, beside pngquant. PHOTOS names a folder of PNGs and JPEGs; the default is that of Debian's
// package mate-backgrounds.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { encodePng } from '../../src/core/exporters/png.ts';
import { cropRows, fitWithin, mipChain, toRgba } from '../../src/core/formats/codecs/pixels.ts';
import { toIndexed } from '../../src/core/importers/quantise.ts';
import { readAsset } from '../../src/testing/formats.js';
import { beside, heading, median, print, timerOf, times, timesInTurns, withSpread } from './measure.js';
import { programTime } from './programs.js';

const PHOTOS = process.env.PHOTOS ?? '/usr/share/backgrounds/mate/nature';
const SIDE = 512;
const LARGEST = 4096;

const pixelsOf = async (name, bytes) => toRgba((await readAsset(name, bytes)).pictures[0].levels[0]);
const everyLevel = (top) => mipChain(top).map((level) => toIndexed(level, 256));
const decibels = (value) => `${value.toFixed(2)} dB`;

/** The square at the left or top of a photograph, at no more than `side` pixels. */
function squareOf({ width, height, data }, side) {
  const least = Math.min(width, height);
  return fitWithin(
    { encoding: 'rgba', width: least, height: least, data: cropRows(data, width * 4, least * 4, least) },
    side,
  );
}

/** Over red, green and blue. */
function psnr(a, b) {
  const error = a.data.reduce((sum, value, at) => sum + (value - b.data[at]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * a.width * a.height * 3) / error);
}

/** The photographs side by side, over and over, which gives far more colours than any one has. */
function mosaicOf(squares) {
  const data = new Uint8Array(LARGEST * LARGEST * 4);
  for (let at = 0; at < LARGEST * LARGEST; at += SIDE) {
    const [x, y] = [at % LARGEST, Math.floor(at / LARGEST)];
    const square = squares[(x / SIDE + Math.floor(y / SIDE) * 8) % squares.length];
    data.set(square.data.subarray((y % SIDE) * SIDE * 4, ((y % SIDE) + 1) * SIDE * 4), at * 4);
  }
  return { encoding: 'rgba', width: LARGEST, height: LARGEST, data };
}

/** pngquant packs its result at zlib's slowest level, which is a large part of its time, so ours is packed likewise. */
async function quantiseFile(input, output) {
  const { data } = toIndexed(await pixelsOf('photo.png', readFileSync(input)), 256);
  writeFileSync(output, deflateSync(data, { level: 9 }));
}

/** Ours is already running, so the time that pngquant takes only to start is taken off. */
const pngquantTime = async (input, output) =>
  (await programTime('pngquant', ['--nofs', '--force', '--output', output, '256', input])) -
  (await programTime('pngquant', ['--version']));

export async function quantising({ scratch }) {
  heading(`A ${SIDE}² PNG to 256 colours without dithering, packed at zlib's level 9`);
  if (!existsSync(PHOTOS) || spawnSync('pngquant', ['--version']).error)
    return print('skipped', `it needs pngquant, and photographs in ${PHOTOS} or the folder that PHOTOS names`);
  const [squares, speeds, gains] = [[], [], []];
  const [input, output] = [join(scratch, 'photo.png'), join(scratch, 'quantised.png')];
  for (const name of readdirSync(PHOTOS).filter((other) => /\.(png|jpe?g)$/i.test(other))) {
    const square = squareOf(await pixelsOf(name, readFileSync(join(PHOTOS, name))), SIDE);
    if (square.width < SIDE) continue;
    writeFileSync(input, encodePng(square));
    const [ours, theirs] = await timesInTurns([
      timerOf(() => quantiseFile(input, join(scratch, 'indices.zlib'))),
      () => pngquantTime(input, output),
    ]);
    const quality = psnr(square, toRgba(toIndexed(square, 256)));
    const peer = psnr(square, await pixelsOf('photo.png', readFileSync(output)));
    print(name, withSpread(ours), ...beside('pngquant', theirs, ours), `${decibels(quality)} to ${decibels(peer)}`);
    squares.push(square);
    speeds.push(median(theirs) / median(ours));
    gains.push(quality - peer);
  }
  if (squares.length === 0) return print('skipped', `no photograph is ${SIDE} pixels a side`);
  print('speed over pngquant', `median ${times(median(speeds))}`, `least ${times(Math.min(...speeds))}`);
  print('quality over pngquant', `median ${decibels(median(gains))}`, `least ${decibels(Math.min(...gains))}`);
  const mosaic = mosaicOf(squares);
  const [large] = await timesInTurns([timerOf(() => everyLevel(mosaic))]);
  return print(`all in one ${LARGEST}² texture, with mip levels`, withSpread(large));
}
