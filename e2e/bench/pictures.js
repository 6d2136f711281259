import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ImageDecoder } from 'rw-parser/lib/renderware/utils/ImageDecoder.js';
import { encodePng } from '../../src/exporters/png.ts';
import { bytesSource } from '../../src/formats/binary/source.ts';
import { dxtSize } from '../../src/formats/codecs/dxt.ts';
import { borrowed, toRgba, unpack } from '../../src/formats/codecs/pixels.ts';
import { readFile } from '../../src/formats/read-file.ts';
import { named } from './folder.js';
import { heading, ms, print, quickest, times } from './measure.js';

const PYTHON = `
import sys, time, zlib
data, at, pictures = open(sys.argv[1], 'rb').read(), 0, []
for size in map(int, sys.stdin.read().split()):
    pictures.append(data[at:at + size]); at += size
runs = []
for run in range(3):
    start = time.perf_counter()
    total = sum(len(zlib.compress(rgba, 9)) for rgba in pictures)
    runs.append(time.perf_counter() - start)
print(min(runs) * 1000, total)`;

/** The game ships no DXT, so blocks are made from its pixels: two of each block's colours, and bits from the rest. */
function asDxt({ width, height, data }, variant) {
  const blocks = new Uint16Array(dxtSize(variant, width, height) / 2).map((_, word) => {
    const at = (word * 12) % data.length;
    return ((data[at] >> 3) << 11) | ((data[at + 1] >> 2) << 5) | (data[at + 2] >> 3);
  });
  return { encoding: 'dxt', variant, width, height, data: new Uint8Array(blocks.buffer) };
}

async function dxt(levels) {
  for (const [variant, decode] of [
    [1, 'bc1'],
    [3, 'bc2'],
    [5, 'bc3'],
  ]) {
    const packed = levels.map((level) => asDxt(level, variant));
    const ours = await quickest(() => packed.forEach((level) => unpack(level, borrowed)));
    const allocating = await quickest(() => packed.forEach(toRgba));
    const theirs = await quickest(
      () => packed.forEach(({ data, width, height }) => ImageDecoder[decode](data, width, height, false)),
      3,
    );
    print(
      `DXT${variant} to RGBA`,
      ms(ours),
      `rw-parser ${ms(theirs)}`,
      times(theirs / ours),
      `into new memory ${ms(allocating)}`,
      times(theirs / allocating),
    );
  }
}

export async function pictures(run) {
  const dictionaries = await Promise.all(
    named(run.files, /\.(txd|cmp)$/i).map(({ source }) => source.read(0, source.size)),
  );
  const topLevels = async (bytes) =>
    (await readFile('a.txd', bytesSource(bytes))).assets[0]?.pictures?.map(({ levels }) => levels[0]) ?? [];
  const levels = (await Promise.all(dictionaries.map(topLevels))).flat().map(toRgba);
  heading(`Pictures, on one thread: ${levels.length} textures of ${dictionaries.length} dictionaries`);
  await dxt(levels);

  let size = 0;
  const ours = await quickest(async () => {
    size = 0;
    for (const bytes of dictionaries) for (const level of await topLevels(bytes)) size += encodePng(level).length;
  }, 3);
  const pixels = join(run.scratch, 'pixels');
  writeFileSync(pixels, Buffer.concat(levels.map(({ data }) => data)));
  const python = spawnSync('python3', ['-c', PYTHON, pixels], {
    input: levels.map(({ data }) => data.length).join(' '),
    encoding: 'utf8',
  });
  const [theirs, theirSize] = (python.stdout ?? '').split(' ').map(Number);
  print(
    'dictionary to PNG',
    ms(ours),
    `${size} bytes`,
    ...(theirs ? [`Python zlib 9 ${ms(theirs)}`, `${theirSize} bytes`, times(theirs / ours)] : []),
  );
}
