import { ImageDecoder } from 'rw-parser/lib/renderware/utils/ImageDecoder.js';
import { expect, test } from 'vitest';
import { hash } from '../../../games/mashed/sample/noise';
import { fromHex } from '../../../testing/formats';
import { toRgba } from './pixels';

const decode = (variant, data, size, more) => [...toRgba({ encoding: 'dxt', variant, data, ...size, ...more }).data];

test('DXT1 with its ends in rising order has a half and a clear colour', () => {
  const block = fromHex('1f00 00f8 e4000000');
  expect(decode(1, block, { width: 4, height: 1 })).toEqual([
    0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0,
  ]);
  expect(decode(1, block, { width: 4, height: 1 }, { isOpaque: true }).slice(12)).toEqual([0, 0, 0, 255]);
});

test('a level narrower than a block is cropped', () => {
  expect(decode(1, fromHex('00f8 1f00 04010000'), { width: 1, height: 2 })).toEqual([255, 0, 0, 255, 0, 0, 255, 255]);
});

test.each([
  [1, 'bc1'],
  [3, 'bc2'],
  [5, 'bc3'],
])('DXT%i agrees with another decoder but for rounding', (variant, name) => {
  const data = new Uint8Array(variant === 1 ? 512 : 1024).map((_, at) => hash(at) * 256);
  // The first colour above the second: decoders disagree on the other order outside DXT1.
  for (let at = variant === 1 ? 0 : 8; at < data.length; at += variant === 1 ? 8 : 16)
    [data[at + 1], data[at + 3]] = [data[at + 1] | 128, data[at + 3] & 127];
  const theirs = ImageDecoder[name](data, 32, 32, false);
  expect(
    Math.max(...decode(variant, data, { width: 32, height: 32 }).map((value, at) => Math.abs(value - theirs[at]))),
  ).toBeLessThanOrEqual(2);
});
