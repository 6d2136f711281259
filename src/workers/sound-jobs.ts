import type { Floats } from '../assets/model';
import type { Clip } from '../assets/sounds';
import type { Source } from '../formats/binary/source';
import { decodeClip } from '../formats/decode-clip';

const FRAMES_AT_ONCE = 1 << 19;

/** One array a channel, as WebAudio takes them. */
export async function playableSamples(source: Source, clip: Clip, start: number, count: number): Promise<Floats[]> {
  const samples = await decodeClip(source, clip, start, count);
  return Array.from({ length: clip.channels }, (_, channel) => {
    const floats = new Float32Array(samples.length / clip.channels);
    for (let frame = 0; frame < floats.length; frame++)
      floats[frame] = samples[frame * clip.channels + channel] / 32768;
    return floats;
  });
}

/** For each channel, the lowest and highest sample of each of `columns` equal stretches. */
export async function waveformOf(source: Source, clip: Clip, columns: number): Promise<Int16Array[]> {
  const { channels, frames } = clip;
  const peaks = Array.from({ length: channels }, () => new Int16Array(columns * 2));
  const columnsPerFrame = columns / frames;
  for (let start = 0; start < frames; start += FRAMES_AT_ONCE) {
    const samples = await decodeClip(source, clip, start, FRAMES_AT_ONCE);
    peaks.forEach((peak, channel) => {
      for (let at = channel, frame = start; at < samples.length; at += channels, frame++) {
        const column = ((frame * columnsPerFrame) | 0) * 2;
        if (samples[at] < peak[column]) peak[column] = samples[at];
        else if (samples[at] > peak[column + 1]) peak[column + 1] = samples[at];
      }
    });
  }
  return peaks;
}
