// How loud a sound is, and where it starts and ends.
import type { Floats } from '../assets/model';

/** A peak below this, which is -66 dB, is no more than the dither that an editor adds to silence. */
export const SILENCE = 1 / 2048;
const WINDOW_SECONDS = 0.05;
const FADE_SECONDS = 0.003;

/** The largest size of any sample. It is not a number if one of them is not. */
export function peakOf(channels: Floats[]): number {
  let peak = 0;
  for (const samples of channels) {
    for (let at = 0; at < samples.length; at++) {
      const size = Math.abs(samples[at]);
      if (size > peak) peak = size;
      else if (Number.isNaN(size)) return size;
    }
  }
  return peak;
}

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length || 0;

/** The root mean square of the stretches that are at most 10 dB under the average, so that pauses do not count. */
export function loudnessOf(channels: Floats[], rate: number): number {
  const [{ length }, window] = [channels[0], Math.ceil(rate * WINDOW_SECONDS)];
  const powers: number[] = [];
  for (let start = 0; start < length; start += window) {
    const end = Math.min(length, start + window);
    let sum = 0;
    for (const samples of channels) for (let at = start; at < end; at++) sum += samples[at] * samples[at];
    powers.push(sum / (end - start) / channels.length);
  }
  const gate = meanOf(powers) / 10;
  return Math.sqrt(meanOf(powers.filter((power) => power >= gate)));
}

/** A stretch of a sound, in seconds. */
export type Trim = [start: number, end: number];

/** From just before the first sample that is within 40 dB of the peak, to just after the last. */
export function audibleStretch(channels: Floats[], rate: number): Trim {
  const least = peakOf(channels) / 100;
  const isHeard = (_: number, at: number): boolean => channels.some((samples) => Math.abs(samples[at]) >= least);
  const [first, last] = [channels[0].findIndex(isHeard), channels[0].findLastIndex(isHeard)];
  return [Math.max(0, first / rate - 0.01), Math.min(channels[0].length / rate, last / rate + 0.05)];
}

/** Each end that is cut fades over a few milliseconds, so that it does not click. */
export function trimmed(channels: Floats[], rate: number, trim: Trim): Floats[] {
  const [start, end] = trim.map((seconds) => Math.max(0, Math.round(seconds * rate)));
  return channels.map((samples) => {
    const kept = samples.slice(start, end);
    const fade = Math.min(Math.round(rate * FADE_SECONDS), kept.length >> 1);
    for (let at = 0; at < fade; at++) {
      if (start > 0) kept[at] *= at / fade;
      if (end < samples.length) kept[kept.length - 1 - at] *= at / fade;
    }
    return kept;
  });
}
