// What the user sees and hears of a new sound before it replaces a clip.
import type { Bytes } from '../assets/address';
import type { Clip } from '../assets/sounds';
import { encodeWav } from '../exporters/wav';
import { framesIn } from '../formats/decode-clip';
import type { Bank } from './clip-editor';
import { clipOfWav, readWav, reducedTo, type Shape, type Sound, toWav } from './sound';
import { audibleStretch, loudnessOf, peakOf, SILENCE, type Trim, trimmed } from './sound-level';

export interface ClipOffer {
  /** The whole sound, with no more channels and no higher rate than the clip takes, and the clip that this WAV holds. */
  wav: Blob;
  clip: Clip;
  /** The rate and channels that the user's file had. */
  given: Shape;
  audible: Trim;
}

export interface ClipChoices {
  trim?: Trim;
  matchesLoudness: boolean;
}

export interface ClipPreview {
  /** The sound as the bank will store it, and the clip that describes those bytes. */
  data: Blob;
  clip: Clip;
  /** How many decibels louder than the old clip it is. Undefined if that one is silent. */
  louderBy?: number;
}

/** `input` is a WAV, or a sound that the browser has decoded. Undefined if the clip is that sound already. */
export async function offerClip(bank: Bank, index: number, input: Bytes | Sound): Promise<ClipOffer | undefined> {
  if (!('rate' in input) && (await bank.has(index, input))) return undefined;
  const given = 'rate' in input ? input : await readWav(input, bank.loader);
  const sound = reducedTo(bank.shapeFor(index), given);
  const wav = toWav(sound);
  if (await bank.has(index, wav)) return undefined;
  return {
    wav: new Blob([wav]),
    clip: await clipOfWav(wav, bank.loader),
    given: { rate: given.rate, channels: given.channels.length },
    audible: audibleStretch(sound.channels, sound.rate),
  };
}

async function oldLoudness({ source, clips, loader }: Bank, index: number): Promise<number> {
  const { channels, rate } = await readWav(await encodeWav(source, clips[index]), loader);
  return loudnessOf(channels, rate);
}

/** The content of the part. It is made as loud as the old clip only as far as it can be without clipping. */
export async function clipContent(
  bank: Bank,
  index: number,
  wav: Bytes,
  { trim, matchesLoudness }: ClipChoices,
): Promise<Bytes> {
  if (!trim && !matchesLoudness) return wav;
  const { rate, channels: whole } = await readWav(wav, bank.loader);
  const channels = trim ? trimmed(whole, rate, trim) : whole;
  if (peakOf(channels) < SILENCE) throw new Error('What is left after trimming is silent. Move the start or the end.');
  const wanted = matchesLoudness ? await oldLoudness(bank, index) : 0;
  return toWav({ rate, channels }, wanted < SILENCE ? 1 : wanted / loudnessOf(channels, rate));
}

export async function previewClip(bank: Bank, index: number, wav: Bytes, choices: ClipChoices): Promise<ClipPreview> {
  const content = await clipContent(bank, index, wav, choices);
  const data = await bank.encode(index, content);
  const [old, size] = [bank.clips[index], data.length];
  const layout = { offset: 0, size, packetSize: size, packetStride: size };
  const [{ channels, rate }, before] = [await readWav(content, bank.loader), await oldLoudness(bank, index)];
  return {
    data: new Blob([data]),
    clip: { ...old, ...bank.shapeFor(index), frames: framesIn(size, old), layout },
    louderBy: before < SILENCE ? undefined : 20 * Math.log10(loudnessOf(channels, rate) / before),
  };
}
