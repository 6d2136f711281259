import { transfer } from 'comlink';
import type { FileRef } from '../assets/address';
import type { Floats } from '../assets/model';
import type { Clip } from '../assets/sounds';
import type { Source } from '../formats/binary/source';
import { decodeClip } from '../formats/decode-clip';
import type { JobHost } from './job-host';

const SAMPLES_AT_ONCE = 1 << 20;

/**
 * Decodes part of a clip into one array for each channel, as WebAudio takes them. WebAudio drops the extra channels of most
 * layouts, so a clip with more than two is mixed down to stereo: the first two stay left and right, and the others go to both.
 */
export async function playableSamples(source: Source, clip: Clip, start: number, count: number): Promise<Floats[]> {
  const { channels } = clip;
  const samples = await decodeClip(source, clip, start, count);
  const fullScale = 32768 * Math.max(1, channels - 1);
  return Array.from({ length: Math.min(2, channels) }, (_, side) => {
    const floats = new Float32Array(samples.length / channels);
    for (let frame = 0; frame < floats.length; frame++) {
      let sum = samples[frame * channels + side];
      for (let extra = 2; extra < channels; extra++) sum += samples[frame * channels + extra];
      floats[frame] = sum / fullScale;
    }
    return floats;
  });
}

/** For each channel, the lowest and highest sample of each of `columns` equal stretches. */
export async function waveformOf(source: Source, clip: Clip, columns: number): Promise<Int16Array[]> {
  const { channels, frames } = clip;
  const peaks = Array.from({ length: channels }, () => new Int16Array(columns * 2));
  const columnsPerFrame = columns / frames;
  const framesAtOnce = Math.ceil(SAMPLES_AT_ONCE / channels);
  for (let start = 0; start < frames; start += framesAtOnce) {
    const samples = await decodeClip(source, clip, start, framesAtOnce);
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

export const soundJobs = (host: JobHost) => ({
  async samples(file: FileRef, clip: Clip, start: number, count: number) {
    const channels = await playableSamples(await host.loader().clipSource(file, clip), clip, start, count);
    return transfer(
      channels,
      channels.map(({ buffer }) => buffer),
    );
  },
  waveform: async (file: FileRef, clip: Clip, columns: number) =>
    waveformOf(await host.loader().clipSource(file, clip), clip, columns),
});
