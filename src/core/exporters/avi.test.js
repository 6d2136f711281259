import { decode } from 'jpeg-js';
import { expect, test } from 'vitest';
import { read } from '../../testing/formats';
import { bytesSource } from '../formats/binary/source';
import { concat } from '../formats/binary/writer';
import { twoChannelStr } from '../formats/playstation/testing';
import { encodeAvi } from './avi';

/** The first movie of the test's STR, with its chunks as a player finds them: through the index. */
async function converted(change = (movie) => movie) {
  const str = concat(twoChannelStr(4));
  const movie = change((await read('A.STR', str)).assets[0]);
  const avi = Buffer.from(await encodeAvi(bytesSource(str), movie, []));
  const chunks = { '00dc': [], '01wb': [] };
  for (let at = avi.lastIndexOf('idx1') + 8; at < avi.length; at += 16) {
    const [id, start] = [avi.toString('latin1', at, at + 4), avi.indexOf('movi') + avi.readUInt32LE(at + 8)];
    expect(avi.toString('latin1', start, start + 4)).toBe(id);
    chunks[id].push(avi.subarray(start + 8, start + 8 + avi.readUInt32LE(start + 4)));
  }
  return { avi, movie, frames: chunks['00dc'], samples: Buffer.concat(chunks['01wb']) };
}

test('an AVI has every frame and sample, at the rates of the movie', async () => {
  const { avi, movie, frames, samples } = await converted();
  const rateOf = (type) => avi.readUInt32LE(avi.indexOf(type) + 24) / avi.readUInt32LE(avi.indexOf(type) + 20);
  expect([avi.readUInt32LE(4), rateOf('vids'), rateOf('auds')]).toEqual([avi.length - 8, 37.5, 37_800]);
  expect(frames.map((jpeg) => decode(jpeg).data[0])).toEqual([178, 179, 180, 181]);
  expect([samples.length / 4, samples.readInt16LE(0)]).toEqual([movie.sound.frames, 256]);
});

test('a late frame and a late sound keep their times', async () => {
  const { frames, samples } = await converted((movie) => {
    movie.layout.strFrames[3].time = 5.1 / 37.5;
    return { ...movie, soundLead: -0.01 };
  });
  expect(frames.map(({ length }) => length > 0)).toEqual([true, true, true, false, false, true]);
  expect([samples.readInt16LE(0), samples.readInt16LE(378 * 4)]).toEqual([0, 256]);
});
