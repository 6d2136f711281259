import type { Bytes } from '../../assets/address';

export const PS_FRAME_SIZE = 16;
export const PS_FRAME_SAMPLES = 28;
/** The flags of a frame that only ends a sound, and is not heard. Sony's tools fill it with 0x77, which would be a loud click. */
export const TERMINATOR = 7;

export const FIRST_WEIGHTS = [0, 60, 115, 98, 122];
export const SECOND_WEIGHTS = [0, 0, -52, -55, -60];

/** One channel's prediction filter, which carries on from one run of samples to the next. */
export class PsChannel {
  private last = 0;
  private beforeLast = 0;
  private shift = 0;
  private first = 0;
  private second = 0;

  /** `rounding` is added to a prediction before it is divided by 64. */
  constructor(private readonly rounding = 32) {}

  start(shift: number, filter: number): void {
    this.shift = shift > 12 ? 9 : shift;
    this.first = FIRST_WEIGHTS[filter] ?? 0;
    this.second = SECOND_WEIGHTS[filter] ?? 0;
  }

  /** `code` is the stored nibble or byte, moved to the top of 16 bits. */
  next(code: number): number {
    const predicted = (this.first * this.last + this.second * this.beforeLast + this.rounding) >> 6;
    const sample = (((code << 16) >> 16) >> this.shift) + predicted;
    this.beforeLast = this.last;
    this.last = sample < -32768 ? -32768 : sample > 32767 ? 32767 : sample;
    return this.last;
  }
}

/** The channels take turns, `interleave` bytes each. */
export function decodePsAdpcm(data: Bytes, channels: number, interleave: number, out: Int16Array): void {
  const turns = Math.floor(data.length / (interleave * channels));
  for (let index = 0; index < channels; index++) {
    // Decoders differ in how they round. This rounds down, as vgmstream does.
    const channel = new PsChannel(0);
    let to = index;
    for (let turn = 0; turn < turns; turn++) {
      const start = (turn * channels + index) * interleave;
      for (let frame = start; frame < start + interleave; frame += PS_FRAME_SIZE) {
        const isSilent = data[frame + 1] === TERMINATOR;
        channel.start(data[frame] & 15, isSilent ? 0 : data[frame] >> 4);
        for (let at = frame + 2; at < frame + PS_FRAME_SIZE; at++, to += 2 * channels) {
          const codes = isSilent ? 0 : data[at];
          out[to] = channel.next((codes & 15) << 12);
          out[to + channels] = channel.next((codes & 0xf0) << 8);
        }
      }
    }
  }
}
const XA_GROUPS = 18;
const XA_GROUP_SIZE = 128;
export const XA_DATA_SIZE = XA_GROUPS * XA_GROUP_SIZE;

export const xaFramesASector = (bits: number, channels: number): number =>
  (XA_GROUPS * (32 / bits) * PS_FRAME_SAMPLES) / channels;

/** One sector's data. In stereo the units alternate between the channels. */
export function decodeXaSector(data: Bytes, bits: number, filters: PsChannel[], out: Int16Array): void {
  const [units, channels] = [32 / bits, filters.length];
  for (let group = 0; group < XA_GROUPS; group++) {
    for (let unit = 0; unit < units; unit++) {
      const [at, filter] = [group * XA_GROUP_SIZE, filters[unit % channels]];
      filter.start(data[at + 4 + unit] & 15, (data[at + 4 + unit] >> 4) & 3);
      let to = (group * units + unit - (unit % channels)) * PS_FRAME_SAMPLES + (unit % channels);
      for (let sample = 0; sample < PS_FRAME_SAMPLES; sample++, to += channels) {
        const byte = data[at + 16 + sample * 4 + (bits === 8 ? unit : unit >> 1)];
        out[to] = filter.next(bits === 8 ? byte << 8 : unit & 1 ? (byte & 0xf0) << 8 : (byte & 15) << 12);
      }
    }
  }
}
