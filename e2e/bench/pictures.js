import { fork } from 'node:child_process';
import { once } from 'node:events';
import { bytesSource } from '../../src/core/formats/binary/source.ts';
import { toRgba } from '../../src/core/formats/codecs/pixels.ts';
import { readSource } from '../../src/testing/formats.js';
import { encodeDxt } from './dxt-blocks.js';
import { named } from './folder.js';
import { heading } from './measure.js';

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
}
