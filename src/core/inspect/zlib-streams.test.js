import { constants, deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hash, range } from '../../games/mashed/sample/noise';
import { concat } from '../formats/binary/writer';
import { ZlibMeasurer } from './zlib-streams';

const { Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE } = constants;
const PACKINGS = [
  { level: 0 },
  ...[Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE].map((strategy) => ({ strategy })),
];

/** Some values are far rarer than others, which gives codes of every length. */
const lopsided = (size) => new Uint8Array(size).map((_, at) => -Math.log2(hash(at, 1)));
const noise = (size) => new Uint8Array(size).map((_, at) => hash(at, 2) * 256);
const measurer = new ZlibMeasurer();

function askZlib(bytes) {
  try {
    const { buffer, engine } = inflateSync(bytes, { info: true });
    return { length: engine.bytesWritten, size: buffer.length };
  } catch {
    return undefined;
  }
}

test.each(PACKINGS)('a stream packed with %o is measured exactly, whatever lies around it', (packing) => {
  const long = concat([lopsided(250_000), noise(90_000), new Uint8Array(200_000), noise(30_000), noise(30_000)]);
  for (const plain of [new Uint8Array(0), Uint8Array.of(7), new Uint8Array(999), lopsided(999), long]) {
    const packed = deflateSync(plain, packing);
    const wanted = { length: packed.length, size: plain.length };
    expect(measurer.measure(packed, 0)).toEqual(wanted);
    expect(measurer.measure(concat([noise(3), packed, noise(50)]), 3)).toEqual(wanted);
  }
});

test.each(PACKINGS)('a stream packed with %o is judged as zlib judges it, cut or with any bit changed', (packing) => {
  const packed = Uint8Array.from(deflateSync(lopsided(300), packing));
  const damaged = range(packed.length - 2, (at) => [
    packed.subarray(0, at + 2),
    ...range(8, (bit) => packed.with(at + 2, packed[at + 2] ^ (1 << bit))),
  ]).flat();
  expect(damaged.map((bytes) => measurer.measure(bytes, 0))).toEqual(damaged.map(askZlib));
});

test('a chance header in noise is given up after little work', () => {
  const bytes = noise(20_000);
  const work = range(19_000, (at) => measurer.measure(bytes, at) ?? measurer.work);
  expect(work.reduce((sum, count) => sum + count) / work.length).toBeLessThan(20);
});
