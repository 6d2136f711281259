// A process of its own, like the viewer's workers: beside a large heap, allocating pictures mostly times the collector.
import { once } from 'node:events';
import { ImageDecoder } from 'rw-parser/lib/renderware/utils/ImageDecoder.js';
import { borrowed, toRgba, unpack } from '../../src/core/formats/codecs/pixels.ts';
import { inTurns, medianTime, ms, print, times } from './measure.js';

const PEER = { 1: 'bc1', 3: 'bc2', 5: 'bc3' };

const report = (label, [reusing, allocating, theirs]) =>
  print(
    label,
    `rw-parser ${ms(theirs)}`,
    `into a reused buffer ${ms(reusing)}, ${times(theirs / reusing)}`,
    `into new memory ${ms(allocating)}, ${times(theirs / allocating)}`,
  );

const [received] = await once(process, 'message');
let sums = [0, 0, 0];
for (const [variant, sent] of Object.entries(received)) {
  const levels = sent.map((level) => ({ ...level, data: level.data.slice() }));
  const decoders = [
    (level) => unpack(level, borrowed),
    toRgba,
    ({ data, width, height }) => ImageDecoder[PEER[variant]](data, width, height, false),
  ];
  const figures = await inTurns(decoders.map((decode) => () => medianTime(() => levels.forEach(decode), 1)));
  report(`DXT${variant} to RGBA`, figures);
  sums = sums.map((sum, at) => sum + figures[at]);
}
report('all three', sums);
process.disconnect();
