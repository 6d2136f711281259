import { expect, test } from 'vitest';
import { read, readAsset } from '../../../testing/formats';
import { libraryOf } from '../../../testing/library';
import { frameProblems } from '../../inspect/read-through';
import { bytesSource } from '../binary/source';
import { concat } from '../binary/writer';
import { decodeClip } from '../decode-clip';
import { frameDecoder } from '../decode-movie';
import { timingOf } from './str-timing';
import { rawSector, strFrame, twoChannelStr, xaSector } from './testing';

const dataOnly = (sectors) => sectors.map((sector) => sector.subarray(24, 2072));

/** Each movie's name, the grey of each frame, and the first sample of its sound. */
async function moviesIn(sectors) {
  const source = bytesSource(concat(sectors));
  const { assets, warnings } = await read('a.str', concat(sectors));
  expect(warnings).toEqual([]);
  const describe = async (movie) => {
    const greys = [];
    for (let frame = 0; frame < movie.frames; frame++)
      greys.push((await frameDecoder(source, movie).frame(frame)).data[0][0]);
    return [movie.name, greys, movie.sound && (await decodeClip(source, movie.sound, 0, 1))[0]];
  };
  return Promise.all(assets.filter(({ kind }) => kind === 'movie').map(describe));
}

test('each video channel is a movie, with the sound of its own channel', async () => {
  expect(await moviesIn(twoChannelStr(3))).toEqual([
    ['file 1 channel 0', [178, 179, 180], 256],
    ['file 1 channel 1', [78, 77, 76], 1280],
  ]);
});

test('without channel numbers, interleaved movies are told apart by their frames', async () => {
  expect(await moviesIn(dataOnly(twoChannelStr(3)))).toEqual([
    ['movie 1', [178, 179, 180], undefined],
    ['movie 2', [78, 77, 76], undefined],
  ]);
});

test('movies that follow one another on a channel stay one movie', async () => {
  const sectors = Array.from({ length: 140 }, (_, at) => rawSector(strFrame((at % 70) + 1, 0)));
  for (const layout of [sectors, dataOnly(sectors)])
    expect(await moviesIn(layout)).toEqual([[undefined, Array(140).fill(128), undefined]]);
});

test('a lone movie has no name, and takes sound from another channel only if its own has none', async () => {
  const frame = rawSector(strFrame(1, 0), { channel: 1 });
  expect(await moviesIn([frame, xaSector(0, 1), xaSector(1, 2)])).toEqual([[undefined, [128], 512]]);
  expect(await moviesIn([frame, xaSector(0, 1)])).toEqual([[undefined, [128], 256]]);
});

test('a movie does not borrow the sound of another', async () => {
  const frames = [0, 1].map((channel) => rawSector(strFrame(1, 0), { channel }));
  expect((await moviesIn([...frames, xaSector(1, 1)])).map(([, , sample]) => sample)).toEqual([undefined, 256]);
});

test('sound that holds back the first frame does not change the rate', async () => {
  const starts = Array.from({ length: 30 }, (_, frame) => frame * 10 + Number((frame * 10) % 8 === 0));
  const sectors = Array.from({ length: 300 }, (_, at) =>
    at % 8 === 0 ? xaSector(0, 0) : rawSector(starts.includes(at) ? strFrame(at, 0) : new Uint8Array(0)),
  );
  const { framesPerSecond, layout } = await readAsset('a.str', concat(sectors));
  expect(framesPerSecond).toBe(15);
  expect(layout.strFrames.map(({ time }) => time)).toEqual(starts.map((_, frame) => frame / 15));
});

test.each([
  [7.5, 20],
  [6.25, 24],
  [20, 7.5],
  [9.7, 150 / 9.7],
])('a frame every %d sectors is %d frames a second', (sectors, rate) => {
  const starts = Array.from({ length: 1000 }, (_, frame) => Math.floor(frame * sectors));
  expect(timingOf(starts, 150, 1, 0).framesPerSecond).toBeCloseTo(rate, Number.isInteger(rate) ? 9 : 2);
});

test('frames that come unevenly keep their own times', () => {
  expect(timingOf([0, 15, 60, 75], 150, 1, 90).times).toEqual([0, 0.1, 0.4, 0.5]);
});

test('a check decodes every movie of a file', async () => {
  const sectors = [rawSector(strFrame(1, 0)), rawSector(strFrame(1, 0, 9), { channel: 1 })];
  const { files, loader } = await libraryOf({ 'G/a.str': concat(sectors) });
  expect((await frameProblems(files[0], loader))[0].message).toMatch(/^frame 0 of file 1 channel 1: /);
});
