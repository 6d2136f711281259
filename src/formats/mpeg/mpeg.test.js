import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bytesSource } from '../binary/source';
import { decodeClip } from '../decode-clip';
import { frameDecoder } from '../decode-movie';
import { readAsset } from '../testing';

const fixture = (name) => readFileSync(`e2e/fixtures/${name}`);
const file = Uint8Array.from(fixture('tiny.mpg'));

test('every frame agrees with ffmpeg’s, in order and after seeking', async () => {
  const [movie, luma] = [await readAsset('a.mpg', file), gunzipSync(fixture('tiny.luma.gz'))];
  expect(movie).toMatchObject({ width: 56, height: 40, frames: 20, framesPerSecond: 25 });
  const decoder = frameDecoder(bytesSource(file), movie);
  for (const frame of [...Array(20).keys(), 4, 17, 10, 0]) {
    const { data, stride, fault } = await decoder.frame(frame);
    expect(fault).toBeUndefined();
    const errors = Array.from({ length: 56 * 40 }, (_, at) =>
      Math.abs(data[0][Math.floor(at / 56) * stride + (at % 56)] - luma[frame * 56 * 40 + at]),
    );
    expect(Math.max(...errors), `frame ${frame}`).toBeLessThanOrEqual(2);
  }
});

test('the sound agrees with ffmpeg’s, from the middle too', async () => {
  const [{ sound }, pcm] = [await readAsset('a.mpg', file), fixture('tiny.pcm')];
  const samples = await decodeClip(bytesSource(file), sound, 5000, 3000);
  expect(
    Math.max(...Array.from(samples, (sample, at) => Math.abs(sample - pcm.readInt16LE((5000 + at) * 2)))),
  ).toBeLessThanOrEqual(2);
});

test('frames that are built on a damaged one say so', async () => {
  const slice = Buffer.from(file).indexOf('00000101', 0, 'hex');
  const damaged = file.slice().fill(0, slice + 40, slice + 60);
  const decoder = frameDecoder(bytesSource(damaged), await readAsset('a.mpg', damaged));
  expect((await decoder.frame(0)).fault).toBeDefined();
  expect((await decoder.frame(1)).fault).toMatch(/built on a frame that is not whole/);
  expect((await decoder.frame(19)).fault).toBeUndefined();
});
