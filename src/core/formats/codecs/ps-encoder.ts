// Encodes PlayStation ADPCM, by trying every filter and shift on each frame.
import type { Bytes } from '../../assets/address';
import { FIRST_WEIGHTS, PS_FRAME_SAMPLES, PS_FRAME_SIZE, SECOND_WEIGHTS, TERMINATOR } from './ps-adpcm';

const LAST_SHIFT = 12;

class ChannelEncoder {
  private last = 0;
  private beforeLast = 0;
  /** The first byte of the frame before, which is tried first so that most other tries can stop early. */
  private setting = 0;
  private readonly codes = new Int8Array(PS_FRAME_SAMPLES);
  private readonly heard = new Int32Array(PS_FRAME_SAMPLES);

  /** Fills `codes` and `heard`, and gives the squared error. It gives up once that reaches `limit`. */
  private attempt(wanted: Int16Array, setting: number, limit: number): number {
    const first = FIRST_WEIGHTS[setting >> 4];
    const second = SECOND_WEIGHTS[setting >> 4];
    const bits = LAST_SHIFT - (setting & 15);
    let { last, beforeLast } = this;
    let error = 0;
    for (let at = 0; at < PS_FRAME_SAMPLES && error < limit; at++) {
      const predicted = (first * last + second * beforeLast) >> 6;
      const nearest = (wanted[at] - predicted + ((1 << bits) >> 1)) >> bits;
      // Decoders differ in what they remember of a sample that overflows, so none may.
      const inRange = Math.max(-((32_768 + predicted) >> bits), Math.min((32_767 - predicted) >> bits, nearest));
      const code = Math.max(-8, Math.min(7, inRange));
      beforeLast = last;
      last = predicted + (code << bits);
      if ((last << 16) >> 16 !== last) return Number.POSITIVE_INFINITY;
      this.codes[at] = code;
      this.heard[at] = last;
      error += (last - wanted[at]) ** 2;
    }
    return error;
  }

  encode(wanted: Int16Array, frame: Bytes): void {
    let least = this.attempt(wanted, this.setting, Number.POSITIVE_INFINITY);
    for (let filter = 0; filter < FIRST_WEIGHTS.length; filter++) {
      for (let setting = filter << 4; (setting & 15) <= LAST_SHIFT; setting++) {
        const error = this.attempt(wanted, setting, least);
        if (error < least) [least, this.setting] = [error, setting];
      }
    }
    this.attempt(wanted, this.setting, Number.POSITIVE_INFINITY);
    [this.beforeLast, this.last] = this.heard.subarray(-2);
    frame[0] = this.setting;
    for (let at = 0; at < PS_FRAME_SAMPLES; at++) frame[2 + (at >> 1)] |= (this.codes[at] & 15) << ((at & 1) * 4);
  }
}

/**
 * The channels take turns, `interleave` bytes each, and the last turn is filled with silence. The flags that make the console
 * loop or stop are copied from the start, the middle and the end of `old`, which is the sound that this one replaces.
 */
export function encodePsAdpcm(samples: Int16Array, channels: number, interleave: number, old: Bytes): Bytes {
  const framesATurn = interleave / PS_FRAME_SIZE;
  const placeOf = (frame: number, channel: number): number =>
    (Math.floor(frame / framesATurn) * channels + channel) * interleave + (frame % framesATurn) * PS_FRAME_SIZE;
  const oldCount = Math.floor(old.length / interleave / channels) * framesATurn;
  const oldFlags = (frame: number): number => old[placeOf(frame, 0) + 1] ?? 0;
  const samplesAFrame = PS_FRAME_SAMPLES * channels;
  const needsTerminator = oldFlags(oldCount - 1) === TERMINATOR && samples.subarray(-samplesAFrame).some(Boolean);
  const count = Math.ceil((samples.length / samplesAFrame + Number(needsTerminator)) / framesATurn) * framesATurn;
  const flagsOf = (frame: number): number =>
    oldFlags(count - frame <= 2 ? oldCount - (count - frame) : frame < 2 && oldCount > 4 ? frame : (oldCount - 2) >> 1);

  const data = new Uint8Array(count * channels * PS_FRAME_SIZE);
  const wanted = new Int16Array(PS_FRAME_SAMPLES);
  for (let channel = 0; channel < channels; channel++) {
    const encoder = new ChannelEncoder();
    for (let frame = 0; frame < count; frame++) {
      for (let at = 0; at < PS_FRAME_SAMPLES; at++)
        wanted[at] = samples[frame * samplesAFrame + at * channels + channel] ?? 0;
      const place = placeOf(frame, channel);
      encoder.encode(wanted, data.subarray(place));
      data[place + 1] = flagsOf(frame);
    }
  }
  return data;
}
