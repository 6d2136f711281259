import { spawnSync } from 'node:child_process';
import { openAsBlob, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { blobSource, bytesSource } from '../../src/core/formats/binary/source.ts';
import { decodeClip } from '../../src/core/formats/decode-clip.ts';
import { frameDecoder } from '../../src/core/formats/decode-movie.ts';
import { readSource } from '../../src/testing/formats.js';
import { named, spread } from './folder.js';
import { decodeWithJsmpeg } from './jsmpeg.js';
import { beside, heading, median, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { ffmpegTime } from './programs.js';

const ffmpeg = (...options) =>
  spawnSync(
    'ffmpeg',
    ['-v', 'error', '-y', ...options.flatMap((part) => (Array.isArray(part) ? part : part.split(' ')))],
    { maxBuffer: 2 ** 31 },
  ).stdout;
const decibels = (peak, squares, count) => `${(10 * Math.log10((peak * peak * count) / squares)).toFixed(1)} dB`;

/** ffmpeg's own moving pictures, with the kilobits a second that each is given. */
const SCENES = {
  'grainy test card': ['testsrc2=s=512x512:r=25,noise=alls=6:allf=t', 4000],
  'zoom into a fractal': ['mandelbrot=s=512x512:r=25', 2000],
  'turning cells': ['life=s=128x128:r=25:seed=1:mold=10:life_color=orange,scale=512:512,rotate=t/9', 6000],
};
const TONES = 'aevalsrc=.4*sin(900*t*t)|.3*sin(5000*t):s=44100';

function makeMpg(path, [scene, kilobits], bPictures) {
  const coding = `-t 4 -c:v mpeg1video -b:v ${kilobits}k -bf ${bPictures} -c:a mp2 -b:a 224k -f mpeg`;
  return ffmpeg(`-f lavfi -i ${scene} -f lavfi -i ${TONES}`, coding, [path]) && path;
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

/** Ours takes the packets apart as well, while JSMpeg is handed the bare video. */
async function decodeAll(label, path) {
  const { source: onDisk, movie } = await openMovie(path);
  const source = bytesSource(await onDisk.read(0, onDisk.size));
  const video = decodeWithJsmpeg && /\.mpg$/i.test(path) && ffmpeg(['-i', path], '-an -c copy -f mpeg1video -');
  // JSMpeg passes over B pictures, so on a movie that has some it does not do the same job.
  const isSameJob = video && decodeWithJsmpeg(video) === movie.frames;
  async function decode() {
    const decoder = frameDecoder(source, movie);
    for (let frame = 0; frame < movie.frames; frame++) await decoder.frame(frame);
  }
  await decode();
  const [ours, jsmpeg, native] = await timesInTurns([
    timerOf(decode),
    isSameJob ? timerOf(() => decodeWithJsmpeg(video)) : () => undefined,
    () => ffmpegTime('-i', path, '-an'),
  ]);
  const speed = `${((movie.frames / movie.framesPerSecond / median(ours)) * 1000).toFixed(0)}× real time`;
  print(label, withSpread(ours), speed, ...beside('JSMpeg', jsmpeg, ours), ...beside('ffmpeg', native, ours));
  const agreement = await compare(path, source, movie);
  if (agreement.length > 0) print('', ...agreement);
}

async function startAndSeek(label, path) {
  const { source, movie } = await openMovie(path);
  const decoder = frameDecoder(source, movie);
  let share = 1;
  const [starts, seeks] = await timesInTurns([
    timerOf(() => openMovie(path).then((opened) => frameDecoder(opened.source, opened.movie).frame(0))),
    timerOf(() => decoder.frame(Math.floor(movie.frames * (share -= 0.173)))),
  ]);
  const size = `${(source.size / 1e6).toFixed(0)} MB`;
  print(`${label}, ${size}`, `first frame ${withSpread(starts)}`, `a seek ${withSpread(seeks)}`);
}

export async function movies(run) {
  heading('Movies, from bytes in memory to Y, Cb and Cr, on one thread');
  if (!decodeWithJsmpeg) print('JSMpeg', 'skipped: JSMPEG does not name a checkout of it');
  for (const { path, source } of spread(named(run.files, /\.(str|mpg)$/i), 3)) {
    writeFileSync(join(run.scratch, basename(path)), await source.read(0, source.size));
    await decodeAll(basename(path), join(run.scratch, basename(path)));
  }
  const [short, long] = ['short.mpg', 'long.mpg'].map((name) => join(run.scratch, name));
  for (const [name, scene] of Object.entries(SCENES)) {
    if (!makeMpg(short, scene, 0)) return;
    await decodeAll(`512², ${name}, ${scene[1] / 1000} Mbit/s`, short);
  }
  await decodeAll('512², the test card with B pictures', makeMpg(short, SCENES['grainy test card'], 2));
  ffmpeg('-stream_loop 48 -fflags +genpts', ['-i', short], '-c copy -f mpeg', [long]);
  await startAndSeek('a short MPG', short);
  await startAndSeek('a long MPG', long);
}
