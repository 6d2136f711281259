import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fromHex, read, readAsset } from '../../../testing/formats';
import { bytesSource } from '../binary/source';
import { concat } from '../binary/writer';
import { decodeClip } from '../decode-clip';
import { frameDecoder, frameImage } from '../decode-movie';
import { groupsIn } from './groups';
import { packetsFrom } from './packets';

const fixture = (name) => readFileSync(`e2e/fixtures/${name}`);
const file = Uint8Array.from(fixture('tiny.mpg'));

const payloads = [];
for await (const { stream, payload } of packetsFrom(bytesSource(file), 0)) if (stream === 0xe0) payloads.push(payload);
const videoOnly = concat(payloads);

test.each([
  ['a program stream', file],
  ['a program stream after zeros', concat([new Uint8Array(100), file])],
  ['video on its own', videoOnly],
])('every frame of %s agrees with ffmpeg’s, in order and after seeking', async (_, bytes) => {
  const [movie, luma] = [await readAsset('a.mpg', bytes), gunzipSync(fixture('tiny.luma.gz'))];
  expect(movie).toMatchObject({ width: 56, height: 40, frames: 20, framesPerSecond: 25 });
  const decoder = frameDecoder(bytesSource(bytes), movie);
  for (const frame of [...Array(20).keys(), 4, 17, 10, 0]) {
    const { data, stride, fault } = await decoder.frame(frame);
    expect(fault).toBeUndefined();
    const errors = Array.from({ length: 56 * 40 }, (__, at) =>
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

test('video on its own is searched by its groups', async () => {
  const bytes = concat(Array(10).fill(videoOnly));
  const movie = await readAsset('a.m1v', bytes);
  const lumaOf = async (frame) => (await frameDecoder(bytesSource(bytes), movie).frame(frame)).data[0];
  expect(movie.frames).toBe(200);
  for (const frame of [187, 199, 110]) expect(await lumaOf(frame)).toEqual(await lumaOf(frame % 20));
});

test.each([
  ['square', 1, [56, 40]],
  ['16:9 PAL', 3, [80, 40]],
  ['4:3 NTSC', 12, [56, 44]],
  ['undefined', 15, [56, 40]],
])('a movie of %s pixels is given in square ones', async (_, code, size) => {
  const at = Buffer.from(file).indexOf('000001b3', 0, 'hex') + 7;
  const flagged = file.with(at, (code << 4) | (file[at] & 15));
  const movie = await readAsset('a.mpg', flagged);
  const planes = await frameDecoder(bytesSource(flagged), movie).frame(0);
  const [image, stored] = [frameImage(planes, movie), planes.toRgba()];
  expect([image.width, image.height]).toEqual(size);
  expect([image.data.slice(0, 4), image.data.slice(-4)]).toEqual([stored.data.slice(0, 4), stored.data.slice(-4)]);
});

test.each([
  ['MPEG-2 program stream', fromHex('000001BA 4400040004010189C3F8')],
  ['MPEG-2 video', fromHex('000001B3 03802813FFFFE018 000001B5 148A00010000 000001B8 00080040')],
  ['MPEG-2 transport stream', new Uint8Array(188 * 3).map((_, at) => (at % 188 ? 0 : 0x47))],
  ['sound without video', concat([file.subarray(0, 12), fromHex('000001C0 0002 0F00')])],
])('%s is named, with advice', async (name, bytes) => {
  expect((await read('a.mpg', bytes)).failure).toEqual({
    kind: 'unsupported',
    message: expect.stringMatching(`${name}.*VLC`),
  });
});

test('the pictures that a seek passes before its first group do not count as one huge picture', async () => {
  async function* packets() {
    for (let picture = 0; picture < 17; picture++)
      yield { payload: concat([fromHex('00000100 000ffff8 00000101'), new Uint8Array(1 << 20).fill(0xff)]) };
    yield { payload: videoOnly };
  }
  expect((await groupsIn(packets()).next()).value.pictures.length).toBeGreaterThan(0);
});
