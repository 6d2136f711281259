import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePng } from '../../src/core/exporters/png.ts';
import { bytesSource } from '../../src/core/formats/binary/source.ts';
import { toRgba } from '../../src/core/formats/codecs/pixels.ts';
import { readSource } from '../../src/testing/formats.js';
import { encodeDxt } from './dxt-blocks.js';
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

async function dxt(levels) {
  const packed = [1, 3, 5].map((variant) => [variant, levels.map((level) => encodeDxt(level, variant))]);
  const child = fork(new URL('dxt.js', import.meta.url), { serialization: 'advanced' });
  child.send(Object.fromEntries(packed));
  await once(child, 'exit');
}

export async function pictures(run) {
  const dictionaries = await Promise.all(
    named(run.files, /\.(txd|cmp)$/i).map(({ source }) => source.read(0, source.size)),
  );
  const topLevels = async (bytes) =>
    (await readSource('a.txd', bytesSource(bytes))).assets[0]?.pictures?.map(({ levels }) => levels[0]) ?? [];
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
