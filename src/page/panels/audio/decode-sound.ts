// MP3, Ogg and FLAC are decoded by the browser, which offers that only on the page's own thread.
import { BufferSource, FLAC, Input, MP3, OGG } from 'mediabunny';
import { checkLimit } from '../../../core/formats/binary/limits';
import type { Sound } from '../../../core/importers/sound';
import { CUT_SOUND, hasFrameCount, isCutOgg } from '../../../core/importers/sound-faults';
import { bytesIn } from '../../../core/mods/hash';

/** An MP3's stated length may include the silence that its encoder added, which is two or three frames. */
const SPARE_FRAMES = 4 * 1152;

/** What the file's headers say, or undefined if it is none of the three formats. */
async function statedIn(bytes: Uint8Array) {
  const input = new Input({ source: new BufferSource(bytes), formats: [MP3, OGG, FLAC] });
  const track = await input.getPrimaryAudioTrack().catch(() => null);
  if (!track) return undefined;
  const [rate, channels] = [await track.getSampleRate(), await track.getNumberOfChannels()];
  // An MP3 that has no frame count gets an estimate from its size, which can be far out.
  const isExact = (await input.getFormat()) !== MP3 || hasFrameCount(bytes);
  return { rate, channels, frames: ((await track.getDurationFromMetadata()) ?? 0) * rate, isExact };
}

export async function decodeSound(file: Blob): Promise<Sound> {
  checkLimit('bytes parsed at once', file.size);
  const bytes = await bytesIn(file);
  if (isCutOgg(bytes)) throw new Error(CUT_SOUND);
  const stated = await statedIn(bytes);
  if (!stated)
    throw new Error('It is not a WAV, MP3, Ogg or FLAC sound. Export it as one of those from your sound editor.');
  checkLimit('bytes of a WAV', Math.round(stated.frames * stated.channels * 2));
  let buffer: AudioBuffer;
  try {
    // The context takes the file's own rate, so that the browser does not resample it.
    buffer = await new OfflineAudioContext(1, 1, stated.rate).decodeAudioData(bytes.buffer);
  } catch {
    throw new Error('This browser cannot decode it, or it is damaged. Export it as a WAV from your sound editor.');
  }
  if (stated.isExact && buffer.length < stated.frames - SPARE_FRAMES) throw new Error(CUT_SOUND);
  return {
    rate: buffer.sampleRate,
    channels: Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel)),
  };
}
