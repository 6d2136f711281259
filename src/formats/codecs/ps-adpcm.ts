import type { Bytes } from '../../assets/address';

export const PS_FRAME_SIZE = 16;
export const PS_FRAME_SAMPLES = 28;

const FIRST_WEIGHTS = [0, 60, 115, 98, 122];
const SECOND_WEIGHTS = [0, 0, -52, -55, -60];

/** One channel's prediction filter, which carries on from one run of samples to the next. */
export class PsChannel {
  private last = 0;
  private beforeLast = 0;
  private shift = 0;
  private first = 0;
  private second = 0;

  start(shift: number, filter: number): void {
    this.shift = shift > 12 ? 9 : shift;
    this.first = FIRST_WEIGHTS[filter] ?? 0;
    this.second = SECOND_WEIGHTS[filter] ?? 0;
  }

  /** `code` is the stored nibble or byte, moved to the top of 16 bits. */
  next(code: number): number {
    const predicted = (this.first * this.last + this.second * this.beforeLast + 32) >> 6;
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
    const channel = new PsChannel();
    let to = index;
    for (let turn = 0; turn < turns; turn++) {
      const start = (turn * channels + index) * interleave;
      for (let frame = start; frame < start + interleave; frame += PS_FRAME_SIZE) {
        channel.start(data[frame] & 15, data[frame] >> 4);
        for (let at = frame + 2; at < frame + PS_FRAME_SIZE; at++, to += 2 * channels) {
          out[to] = channel.next((data[at] & 15) << 12);
          out[to + channels] = channel.next((data[at] & 0xf0) << 8);
        }
      }
    }
  }
}
