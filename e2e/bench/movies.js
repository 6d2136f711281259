import { spawnSync } from 'node:child_process';
import { openAsBlob, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { blobSource, bytesSource } from '../../src/core/formats/binary/source.ts';
import { packLzss, unpackLzss } from '../../src/core/formats/codecs/lzss.ts';
import { decodeClip } from '../../src/core/formats/decode-clip.ts';
import { frameDecoder } from '../../src/core/formats/decode-movie.ts';
import { readSource } from '../../src/testing/formats.js';
import { named, spread } from './folder.js';
import { heading, medianTime, ms, print } from './measure.js';
import { ffmpegTime } from './sound.js';

const ffmpeg = (...options) =>
  spawnSync(
    'ffmpeg',
    ['-v', 'error', '-y', ...options.flatMap((part) => (Array.isArray(part) ? part : part.split(' ')))],
    { maxBuffer: 2 ** 31 },
  ).stdout;
const decibels = (peak, squares, count) => `${(10 * Math.log10((peak * peak * count) / squares)).toFixed(1)} dB`;

/** A moving test picture with grain, B pictures, and two tones. */
function makeMpg(path, size, seconds, kilobits) {
  const inputs = `-f lavfi -i testsrc2=s=${size}:r=25,noise=alls=6:allf=t -f lavfi -i aevalsrc=.4*sin(900*t*t)|.3*sin(5000*t):s=44100`;
  return (
    ffmpeg(inputs, `-t ${seconds} -c:v mpeg1video -b:v ${kilobits}k -bf 2 -c:a mp2 -b:a 224k -f mpeg`, [path]) && path
  );
}

async function compare(path, source, movie) {
  const { width, height, frames, sound } = movie;
  const theirs = ffmpeg(['-i', path], '-an -fps_mode passthrough -f rawvideo -');
  if (!theirs?.length) return [];
  const frameSize = width * height + 2 * Math.ceil(width / 2) * Math.ceil(height / 2);
  const decoder = frameDecoder(source, movie);
  let worst = 0;
  // In order, then seeking backward.
  for (const frame of [...Array(frames).keys(), ...[...Array(frames).keys()].filter((at) => at % 7 === 0).reverse()]) {
    const { data, stride } = await decoder.frame(frame);
    let squares = 0;
    for (let at = 0; at < width * height; at++)
      squares += (data[0][Math.floor(at / width) * stride + (at % width)] - theirs[frame * frameSize + at]) ** 2;
    worst = Math.max(worst, squares);
  }
  const figures = [
    `${frames} frames (ffmpeg ${theirs.length / frameSize})`,
    `worst luma ${decibels(255, worst, width * height)}`,
  ];
  if (!sound) return figures;
  const [pcm, half] = [ffmpeg(['-i', path], '-vn -f s16le -'), sound.frames >> 1];
  const ours = [...(await decodeClip(source, sound, 0, half)), ...(await decodeClip(source, sound, half))];
  const squares = ours.reduce(
    (sum, sample, at) => sum + (sample - (at * 2 < pcm.length ? pcm.readInt16LE(at * 2) : 0)) ** 2,
    0,
  );
  return [...figures, `sound ${decibels(32_768, squares, ours.length)}`];
}

async function openMovie(path) {
  const source = blobSource(await openAsBlob(path));
  return { source, movie: (await readSource(path, source)).assets[0] };
}

async function decodeAll(label, path) {
  const { source: onDisk, movie } = await openMovie(path);
  const source = bytesSource(await onDisk.read(0, onDisk.size));
  const ours = await medianTime(async () => {
    const decoder = frameDecoder(source, movie);
    for (let frame = 0; frame < movie.frames; frame++) await decoder.frame(frame);
    if (movie.sound) await decodeClip(source, movie.sound);
  }, 3);
  const speed = (time) => `${((movie.frames / movie.framesPerSecond / time) * 1000).toFixed(0)}× real time`;
  const theirs = ffmpegTime('-i', path);
  print(label, speed(ours), ...(theirs ? [`ffmpeg ${speed(theirs)}`] : []), ...(await compare(path, source, movie)));
}

async function startAndSeek(label, path) {
  const start = await medianTime(async () =>
    openMovie(path).then(({ source, movie }) => frameDecoder(source, movie).frame(0)),
  );
  const { source, movie } = await openMovie(path);
  const decoder = frameDecoder(source, movie);
  const seeks = await medianTime(async () => {
    for (let tenth = 9; tenth > 0; tenth--) await decoder.frame(Math.floor((movie.frames * tenth) / 10.3));
  }, 2);
  print(`${label}, ${(source.size / 1e6).toFixed(0)} MB`, `first frame ${ms(start)}`, `a seek ${ms(seeks / 9)}`);
}

export async function movies(run) {
  heading('Movies, on one thread, against ffmpeg');
  for (const { path, source } of spread(named(run.files, /\.(str|mpg)$/i), 3)) {
    writeFileSync(join(run.scratch, basename(path)), await source.read(0, source.size));
    await decodeAll(basename(path), join(run.scratch, basename(path)));
  }
  const short = makeMpg(join(run.scratch, 'short.mpg'), '512x512', 6, 4000);
  if (short) {
    await decodeAll('MPG 512 × 512, 4 Mbit/s', short);
    await decodeAll('MPG 330 × 250', makeMpg(join(run.scratch, 'odd.mpg'), '330x250', 4, 900));
    const long = join(run.scratch, 'long.mpg');
    ffmpeg('-stream_loop 32 -fflags +genpts', ['-i', short], '-c copy -f mpeg', [long]);
    await startAndSeek('a short MPG', short);
    await startAndSeek('a long MPG', long);
  }

  const [{ source }] = spread(named(run.files, /\.(tim|txd)$/i), 2).slice(-1);
  const blocks = [{ packed: packLzss(await source.read(0, source.size)) }];
  print(
    `LZSS, ${source.size} bytes out`,
    `${(source.size / 1000 / (await medianTime(() => unpackLzss(blocks), 200))).toFixed(0)} MB/s`,
  );
}
