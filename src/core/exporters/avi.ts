// A movie as Motion JPEG and PCM in an AVI file, which needs none of a browser's encoders.
import type { Bytes } from '../assets/address';
import { displaySize, type Movie, timeOfFrame } from '../assets/movie';
import type { Problem } from '../assets/problem';
import type { Clip } from '../assets/sounds';
import { checkLimit } from '../formats/binary/limits';
import type { Source } from '../formats/binary/source';
import { bytesOf, concat, Writer } from '../formats/binary/writer';
import { decodeClip } from '../formats/decode-clip';
import { frameDecoder, frameImage, frameProblem } from '../formats/decode-movie';
import { wavHeader } from './wav';

const JPEG_QUALITY = 92;
/** AVI states a frame rate as a fraction, and this is its denominator. */
const RATE_SCALE = 1000;
const [VIDEO, AUDIO] = ['00dc', '01wb'];
const HAS_INDEX_AND_IS_INTERLEAVED = 0x110;
const KEY_FRAME = 0x10;
const NOTHING = new Uint8Array(0);

const sizeOf = (parts: Uint8Array[]): number => parts.reduce((sum, part) => sum + part.length, 0);

/** A RIFF chunk, as parts that are joined only once, at the end. */
function chunk(id: string, parts: Uint8Array[]): Uint8Array[] {
  const size = sizeOf(parts);
  return [new Writer().name(id).u32(size).finish(), ...parts, new Uint8Array(size % 2)];
}

const list = (id: string, type: string, chunks: Uint8Array[][]): Uint8Array[] =>
  chunk(id, [new Writer().name(type).finish(), ...chunks.flat()]);

/** The stream has `length` units, of which `rate / scale` play each second. `unitSize` is 0 where it varies. */
function streamList(
  type: 'vids' | 'auds',
  codec: string,
  { scale, rate, length, unitSize }: Record<'scale' | 'rate' | 'length' | 'unitSize', number>,
  format: Bytes,
): Uint8Array[] {
  const header = new Writer().name(type).name(codec, 4).zeros(12).u32(scale, rate, 0, length, 0, -1, unitSize).zeros(8);
  return list('LIST', 'strl', [chunk('strh', [header.finish()]), chunk('strf', [format])]);
}

function headerList(movie: Movie, frames: number, soundBytes: number): Uint8Array[] {
  const { width, height } = displaySize(movie);
  const { framesPerSecond, sound } = movie;
  const bitmap = new Writer().u32(40, width, height).u16(1, 24).name('MJPG');
  bitmap.u32(width * height * 3).zeros(16);
  const pace = { scale: RATE_SCALE, rate: Math.round(framesPerSecond * RATE_SCALE), length: frames, unitSize: 0 };
  const streams = [streamList('vids', 'MJPG', pace, bitmap.finish())];
  if (sound) {
    const unitSize = sound.channels * 2;
    const length = soundBytes / unitSize;
    // AVI describes samples as WAV's "fmt " chunk does.
    const format = wavHeader(0, sound).subarray(20, 36);
    streams.push(streamList('auds', '', { scale: 1, rate: sound.rate, length, unitSize }, format));
  }
  const main = new Writer().u32(Math.round(1e6 / framesPerSecond), 0, 0, HAS_INDEX_AND_IS_INTERLEAVED, frames, 0);
  main.u32(streams.length, 0, width, height).zeros(16);
  return list('LIST', 'hdrl', [chunk('avih', [main.finish()]), ...streams]);
}

/** The samples from the moment that the first frame shows. Sound that starts later gets silence in front. */
async function soundFrom(source: Source, clip: Clip, leadSeconds: number): Promise<Bytes> {
  const start = Math.round(leadSeconds * clip.rate);
  const samples = bytesOf(await decodeClip(source, clip, Math.max(0, start)));
  return start < 0 ? concat([new Uint8Array(-start * clip.channels * 2), samples]) : samples;
}

/** Damaged frames are added to `problems`. */
export async function encodeAvi(source: Source, movie: Movie, problems: Problem[]): Promise<Bytes> {
  const { encode: encodeJpeg } = await import('jpeg-js');
  const { framesPerSecond, sound } = movie;
  const samples = sound ? await soundFrom(source, sound, movie.soundLead) : NOTHING;
  const chunks: Uint8Array[][] = [];
  const index = new Writer();
  // The index counts from the four letters that name the list of chunks.
  let offset = 4;
  function add(id: string, data: Uint8Array): void {
    const parts = chunk(id, [data]);
    index.name(id).u32(data.length > 0 ? KEY_FRAME : 0, offset, data.length);
    chunks.push(parts);
    offset += sizeOf(parts);
    checkLimit('bytes of an AVI', offset);
  }
  let soundBytes = 0;
  function addSoundUpTo(end: number): void {
    const part = samples.subarray(soundBytes, end);
    if (part.length > 0) add(AUDIO, part);
    soundBytes += part.length;
  }

  const decoder = frameDecoder(source, movie);
  let slots = 0;
  for (let frame = 0; frame < movie.frames; frame++) {
    // AVI has one steady rate. An empty chunk holds the last picture for as long as the next one is late.
    for (; slots + 1 <= timeOfFrame(movie, frame) * framesPerSecond; slots++) add(VIDEO, NOTHING);
    const planes = await decoder.frame(frame);
    const problem = frameProblem(frame, planes, movie.name);
    if (problem) problems.push(problem);
    add(VIDEO, encodeJpeg(frameImage(planes, movie), JPEG_QUALITY).data);
    slots++;
    if (sound) addSoundUpTo(Math.round((slots / framesPerSecond) * sound.rate) * sound.channels * 2);
  }
  addSoundUpTo(samples.length);
  const body = [headerList(movie, slots, soundBytes), list('LIST', 'movi', chunks), chunk('idx1', [index.finish()])];
  return concat(list('RIFF', 'AVI ', body));
}
