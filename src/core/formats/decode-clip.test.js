import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, readAsset } from '../../testing/formats';
import { bytesSource } from './binary/source';
import { decodeIma } from './codecs/ima-adpcm';
import { encodeIma } from './codecs/ima-encoder';
import { decodeClip } from './decode-clip';
import { writeSoundStream } from './renderware/sound/stream';

const stream = (coding, data) =>
  writeSoundStream('bank', { rate: 11_028, ...coding }, [{ name: 'sixteen letters!', data }]);

test('Xbox ADPCM starts with the header sample and adds by shifts', () => {
  const block = new Uint8Array(36);
  block.set([100, 0, 0, 0, 0xf7, 0x03]);
  const out = new Int16Array(64);
  decodeIma(block, 1, out);
  // Steps 7, 16 and 34: +(0+1+3+7), -(2+4+8+16), +(4+8+17).
  expect([...out.subarray(0, 4)]).toEqual([100, 111, 81, 110]);
});

test('stereo Xbox ADPCM alternates every four bytes, and clamps', () => {
  const block = Uint8Array.from({ length: 72 }, (_, at) => (at & 4 ? 0xff : 0x77));
  block.set([0, 0x70, 200, 0, 0, 0x90, 88, 0]);
  const out = new Int16Array(128);
  decodeIma(block, 2, out);
  expect([out[0], out[1], out[126], out[127]]).toEqual([0x7000, -0x7000, 32_767, -32_768]);
});

test('a run of Xbox ADPCM is the same in mono, in stereo and among three channels, however loud', () => {
  const run = fc.tuple(
    fc.uint8Array({ minLength: 36, maxLength: 36 }),
    fc.integer({ min: 0, max: 90 }),
    fc.constantFrom(0xff, 0xbb, 0x9f, 0xfb),
  );
  const decoded = (runs, channels) => {
    const blocks = Uint8Array.from({ length: runs.length * 36 }, (_, at) => {
      const [word, block] = [Math.floor(at / 4), Math.floor(at / 36 / channels)];
      const [bytes, index, mask] = runs[block * channels + (word % channels)];
      const place = (Math.floor(word / channels) % 9) * 4 + (at % 4);
      return place === 2 ? index : bytes[place] & (place < 4 ? 0xff : mask);
    });
    const out = new Int16Array(runs.length * 64);
    decodeIma(blocks, channels, out);
    return runs.map((_, at) =>
      Array.from({ length: 64 }, (__, frame) => out[(at - (at % channels)) * 64 + frame * channels + (at % channels)]),
    );
  };
  fc.assert(
    fc.property(fc.array(run, { minLength: 6, maxLength: 6 }), (runs) => {
      const expected = decoded(runs, 3);
      expect(decoded(runs, 2)).toEqual(expected);
      expect(decoded(runs.slice(0, 5), 1)).toEqual(expected.slice(0, 5));
    }),
    { numRuns: 1000 },
  );
});

test('a range across packets equals that part of the whole', async () => {
  const wave = Int16Array.from({ length: 64_000 }, (_, at) => Math.sin(at / 20) * 9000);
  const file = stream({ channels: 1, codec: 'xbox-adpcm' }, encodeIma(wave));
  const [clip] = (await readAsset('a.rws', file)).clips;
  const whole = await decodeClip(bytesSource(file), clip);
  expect(clip).toMatchObject({ name: 'sixteen letters!', rate: 11_028, frames: 64_000 });
  expect(Math.abs(whole[40_010] - wave[40_010])).toBeLessThan(100);
  expect(await decodeClip(bytesSource(file), clip, 18_001, 20_000)).toEqual(whole.subarray(18_001, 38_001));
});

test('PlayStation ADPCM applies its filter, a frame a channel', async () => {
  const data = new Uint8Array(32);
  data.set([0x14, 0, 0x01]);
  data.set([0x00, 0, 0x0f], 16);
  const file = stream({ channels: 2, codec: 'ps-adpcm' }, data);
  const samples = await decodeClip(bytesSource(file), (await readAsset('a.rws', file)).clips[0]);
  expect([...samples.subarray(0, 6)]).toEqual([256, -4096, 240, 0, 225, 0]);
});

test('a stream that is cut short plays what is there', async () => {
  const file = stream({ channels: 1, codec: 'pcm16' }, new Uint8Array(5000));
  const { assets, warnings } = await read('a.rws', file.subarray(0, file.length - 10_240 + 1000));
  expect([assets[0].clips[0].frames, warnings.length]).toEqual([500, 1]);
});
