// A user's sound, from its WAV to the 16-bit samples that a bank takes.
import type { Bytes } from '../assets/address';
import { assetOf, problemsOf } from '../assets/asset';
import type { Floats } from '../assets/model';
import type { Clip } from '../assets/sounds';
import type { Loader } from '../compose/loader';
import { wavHeader } from '../exporters/wav';
import { checkLimit } from '../formats/binary/limits';
import { viewOf } from '../formats/binary/reader';
import { bytesSource } from '../formats/binary/source';
import { bytesOf, concat } from '../formats/binary/writer';
import { isPcm, PCM_CODECS } from '../formats/codecs/pcm';
import { wav } from '../formats/common/wav';
import { storedBytes } from '../formats/encode-clip';
import { CUT_SOUND } from './sound-faults';
import { peakOf, SILENCE } from './sound-level';
import { resampleSound } from './sound-resample';

/** One array for each channel, with full scale as 1. */
export interface Sound {
  rate: number;
  channels: Floats[];
}

export type Shape = Pick<Clip, 'rate' | 'channels'>;

export const LEAST_RATE = 1000;
const MOST_RATE = 768_000;
const FULL_SCALE = 32_768;

/** The one clip of a WAV file. Throws a message for the user if the file is anything else, or is damaged. */
export async function clipOfWav(bytes: Bytes, loader: Loader): Promise<Clip> {
  const contents = await loader.readSource('sound.wav', bytesSource(bytes));
  if (contents.format?.id !== wav.id) throw new Error('It is not a WAV. Export it as a WAV from your sound editor.');
  const [problem] = problemsOf(contents);
  const clip = assetOf(contents, 'sounds')?.clips[0];
  if (problem && problem.kind !== 'damaged') throw new Error(`The viewer cannot read this: ${problem.message}`);
  if (problem || !clip) throw new Error(CUT_SOUND);
  return clip;
}

export async function readWav(bytes: Bytes, loader: Loader): Promise<Sound> {
  const clip = await clipOfWav(bytes, loader);
  const { size, sampleAt } = PCM_CODECS[isPcm(clip.codec) ? clip.codec : 'pcm16'];
  const view = viewOf(await storedBytes(bytesSource(bytes), clip));
  const frameSize = size * clip.channels;
  const channels = Array.from({ length: clip.channels }, (_, channel) => {
    const samples = new Float32Array(clip.frames);
    for (let frame = 0; frame < samples.length; frame++)
      samples[frame] = sampleAt(view, frame * frameSize + channel * size);
    return samples;
  });
  return { rate: clip.rate, channels };
}

/** For each number of channels, in a WAV's usual order: L or R for a side, C for both, and - for the subwoofer, which is left out. */
const SPEAKERS = ['', 'C', 'LR', 'LRC', 'LRLR', 'LRCLR', 'LRC-LR', 'LRC-CLR', 'LRC-LRLR'];

/** How much of each of `count` channels goes into one side. The weights add up to 1, so the mix cannot clip. */
function weightsOf(count: number, side: string): number[] {
  const weights = Array.from(SPEAKERS[count] ?? 'C'.repeat(count), (speaker, at): number => {
    if (speaker !== 'C' && !side.includes(speaker)) return 0;
    // The centre is heard once in a mono mix, where each of the other speakers stands for half of a pair.
    return (at < 2 ? 1 : Math.SQRT1_2) * (speaker === 'C' && at >= 2 ? side.length : 1);
  });
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

function mixedDown(channels: Floats[], count: number): Floats[] {
  if (channels.length <= count) return channels;
  if (count > 2) return channels.slice(0, count);
  return (count === 1 ? ['LR'] : ['L', 'R']).map((side) => {
    const mix = new Float32Array(channels[0].length);
    for (const [index, weight] of weightsOf(channels.length, side).entries()) {
      const samples = channels[index];
      for (let frame = 0; frame < mix.length; frame++) mix[frame] += samples[frame] * weight;
    }
    return mix;
  });
}

/** The sound without the channels and the rate that a clip of this shape has no room for. Throws if it is of no use. */
export function reducedTo(shape: Shape, { rate, channels }: Sound): Sound {
  if (rate < LEAST_RATE || rate > MOST_RATE)
    throw new Error(`Its rate is ${rate} Hz, and may be 1,000 to 768,000. Export it again at ${shape.rate} Hz.`);
  if (channels[0].length === 0)
    throw new Error('It holds no sound. Select some in your sound editor, and export it again.');
  checkLimit('bytes of a WAV', Math.ceil((channels[0].length * shape.rate) / rate) * shape.channels * 2);
  const peak = peakOf(channels);
  if (!Number.isFinite(peak)) throw new Error('Some of its samples are not numbers. Export it again as 16-bit PCM.');
  if (peak < SILENCE)
    throw new Error('It is silent. See that no track is muted in your sound editor, and export it again.');
  const lower = Math.min(rate, shape.rate);
  const reduced = resampleSound(mixedDown(channels, shape.channels), rate, lower);
  if (reduced !== channels && peakOf(reduced) < SILENCE)
    throw new Error(
      'Nothing of it is left as the bank stores it, as when its channels cancel each other. Export one channel of it alone.',
    );
  return { rate: lower, channels: reduced };
}

/** Interleaves to `count` channels. A sound that would clip is turned down as a whole. */
export function toSamples({ channels }: Sound, count = channels.length, gain = 1): Int16Array<ArrayBuffer> {
  const scale = Math.min(gain, 1 / peakOf(channels)) * FULL_SCALE;
  const out = new Int16Array(channels[0].length * count);
  for (let channel = 0; channel < count; channel++) {
    // Mono goes to both sides. Any other channel that the sound lacks stays silent.
    const samples = channels.at(channels.length === 1 && channel === 1 ? 0 : channel) ?? new Float32Array(0);
    for (let frame = 0; frame < samples.length; frame++)
      out[frame * count + channel] = Math.min(FULL_SCALE - 1, Math.floor(samples[frame] * scale + 0.5));
  }
  return out;
}

export function toWav(sound: Sound, gain = 1): Bytes {
  const samples = bytesOf(toSamples(sound, sound.channels.length, gain));
  return concat([wavHeader(samples.length, { rate: sound.rate, channels: sound.channels.length }), samples]);
}

/** The samples of a clip of this shape. */
export function samplesFor(shape: Shape, sound: Sound): Int16Array<ArrayBuffer> {
  const { rate, channels } = reducedTo(shape, sound);
  return toSamples({ rate: shape.rate, channels: resampleSound(channels, rate, shape.rate) }, shape.channels);
}
