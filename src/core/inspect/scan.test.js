import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hash, range } from '../../games/mashed/sample/noise';
import { bytesSource } from '../formats/binary/source';
import { concat } from '../formats/binary/writer';
import { FormatRegistry } from '../formats/registry';
import { survey } from './scan';
import { HitFinder } from './signatures';

const formats = new FormatRegistry();
const noise = (size, seed, values = 256) => new Uint8Array(size).map((_, at) => hash(at, seed) * values);

test('every stream of fixed codes from zlib is found, however it repeats itself', async () => {
  const plain = range(120, (seed) =>
    Buffer.alloc(16 + seed * 9, noise(1 + (seed % 40), seed, 1 + ((seed * 37) % 256))),
  );
  const packed = plain.map((bytes) => deflateSync(bytes, { strategy: constants.Z_FIXED }));
  const { hits } = await survey(bytesSource(concat([...packed, new Uint8Array(8)])), formats);
  expect(hits.map(({ size, steps }) => [size, steps[0].size])).toEqual(
    plain.map(({ length }, at) => [length, packed[at].length]),
  );
});

test('thousands of streams that are cut short or too small to list hide none of those among them', async () => {
  const others = [deflateSync(noise(8, 1), { level: 0 }), deflateSync(noise(300, 2, 20)).subarray(0, -4)];
  const record = concat([...range(100, (at) => others[at % 2]), deflateSync(noise(500, 3, 20))]);
  const { hits } = await survey(bytesSource(concat([...range(50, () => record), new Uint8Array(8)])), formats);
  expect(hits.map(({ size }) => size)).toEqual(range(50, () => 500));
});

test('streams that keep coming to nothing are given up on, until the scan has moved on', () => {
  const whole = deflateSync(new Uint8Array(16 << 20));
  const [finder, wrongSum] = [new HitFinder(formats), Uint8Array.from(whole).fill(0, -4)];
  for (let turn = 0; turn < 1000; turn++) finder.hitAt(wrongSum, 0, 0, Number.POSITIVE_INFINITY);
  expect(finder.hitAt(whole, 0, 0, Number.POSITIVE_INFINITY)).toBeUndefined();
  expect(finder.hitAt(whole, 0, 4 << 20, Number.POSITIVE_INFINITY).size).toBe(16 << 20);
});

test('a scan lists strings of six letters or more, and reports its progress in small steps', async () => {
  const bytes = new Uint8Array(1 << 18);
  bytes.set(Buffer.from('sixsix\0five5\0\0a longer one'));
  bytes.set(Buffer.from('at end'), bytes.length - 6);
  const done = [0];
  const { strings } = await survey(bytesSource(bytes), formats, (count) => done.push(count));
  expect(strings.map(({ offset, text }) => `${offset} ${text}`)).toEqual([
    '0 sixsix',
    '14 a longer one',
    '262138 at end',
  ]);
  const steps = [...done.slice(1), bytes.length].map((count, at) => count - done[at]);
  expect(Math.max(...steps)).toBeLessThan(bytes.length / 100);
});
