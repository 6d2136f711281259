// A process of its own, like the viewer's workers: beside a large heap, allocating pictures mostly times the collector.
import { once } from 'node:events';
import { ImageDecoder } from 'rw-parser/lib/renderware/utils/ImageDecoder.js';
import { toRgba } from '../../src/core/formats/codecs/pixels.ts';
import { beside, print, timerOf, timesInTurns, withSpread } from './measure.js';

const PEER = { 1: 'bc1', 3: 'bc2', 5: 'bc3' };

const [received] = await once(process, 'message');
for (const [variant, sent] of Object.entries(received)) {
  const levels = sent.map((level) => ({ ...level, data: level.data.slice() }));
  const decoders = [toRgba, ({ data, width, height }) => ImageDecoder[PEER[variant]](data, width, height, false)];
  const [ours, theirs] = await timesInTurns(decoders.map((decode) => timerOf(() => levels.forEach(decode))));
  print(`DXT${variant} to RGBA, into new memory`, withSpread(ours), ...beside('rw-parser', theirs, ours));
}
process.disconnect();
