// MPEG-1 Audio Layer II, as ISO/IEC 11172-3 gives it.
import { Bits } from './bits';
import { SYNTHESIS_WINDOW } from './mp2-window';

export const MP2_FRAME_SAMPLES = 1152;
const BIT_RATES = [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
const RATES = [44_100, 48_000, 32_000];
const [JOINT_STEREO, MONO] = [1, 3];

export interface Mp2Header {
  size: number;
  rate: number;
  channels: number;
  kilobitsAChannel: number;
  /** From this band up, the channels share their samples. */
  sharedFrom: number;
  hasChecksum: boolean;
}

export function mp2HeaderAt(bytes: Uint8Array, at: number): Mp2Header | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xfe) !== 0xfc) return undefined;
  const [kilobits, rate, mode] = [BIT_RATES[bytes[at + 2] >> 4], RATES[(bytes[at + 2] >> 2) & 3], bytes[at + 3] >> 6];
  if (!kilobits || !rate) return undefined;
  const channels = mode === MONO ? 1 : 2;
  const size = Math.floor((144_000 * kilobits) / rate) + ((bytes[at + 2] >> 1) & 1);
  return {
    size,
    rate,
    channels,
    kilobitsAChannel: kilobits / channels,
    sharedFrom: mode === JOINT_STEREO ? (((bytes[at + 3] >> 4) & 3) + 1) * 4 : 32,
    hasChecksum: !(bytes[at + 1] & 1),
  };
}

const allOnes = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, step) => 2 ** (from + step) - 1);
const bands = (count: number, levels: number[]): number[][] => Array.from({ length: count }, () => [0, ...levels]);

/** For each band, the numbers of levels that its allocation picks from. */
const HIGH_RATE_BANDS = [
  ...bands(3, allOnes(2, 16)),
  ...bands(8, [3, 5, 7, 9, ...allOnes(4, 13), 65_535]),
  ...bands(12, [3, 5, 7, 9, 15, 31, 65_535]),
  ...bands(7, [3, 5, 65_535]),
];
const LOW_RATE_BANDS = [...bands(2, [3, 5, 9, ...allOnes(4, 15)]), ...bands(10, [3, 5, 9, 15, 31, 63, 127])];

function bandsFor({ rate, kilobitsAChannel }: Mp2Header): number[][] {
  if (kilobitsAChannel <= 48) return LOW_RATE_BANDS.slice(0, rate === 32_000 ? 12 : 8);
  return HIGH_RATE_BANDS.slice(0, kilobitsAChannel <= 80 || rate === 48_000 ? 27 : 30);
}

/** Which of a band's three scales are stored, by its selector: the others repeat the one before. */
const STORED_SCALES = [
  [1, 1, 1],
  [1, 0, 1],
  [1, 0, 0],
  [1, 1, 0],
];
const GROUPED_BITS: Partial<Record<number, number>> = { 3: 5, 5: 7, 9: 10 };
const COSINES = Float32Array.from({ length: 64 * 32 }, (_, at) =>
  Math.cos(((16 + (at >> 5)) * (2 * (at & 31) + 1) * Math.PI) / 64),
);

/** One channel's polyphase filter bank. */
class Synthesis {
  private readonly history = new Float32Array(1024);
  private newest = 0;

  run(samples: Float32Array, from: number, bandCount: number, out: Int16Array, to: number, stride: number): void {
    const { history } = this;
    const newest = (this.newest - 64) & 1023;
    this.newest = newest;
    for (let row = 0; row < 64; row++) {
      let sum = 0;
      for (let band = 0; band < bandCount; band++) sum += COSINES[row * 32 + band] * samples[from + band];
      history[newest + row] = sum;
    }
    for (let sample = 0; sample < 32; sample++) {
      let sum = 0;
      for (let tap = 0; tap < 16; tap++)
        sum += SYNTHESIS_WINDOW[tap * 32 + sample] * history[(newest + tap * 64 + (tap & 1) * 32 + sample) & 1023];
      out[to + sample * stride] = Math.max(-32_768, Math.min(32_767, Math.round(sum)));
    }
  }
}

export class Mp2Decoder {
  private readonly filters = [new Synthesis(), new Synthesis()];

  /** Writes 1,152 interleaved frames. */
  decode(frame: Uint8Array, header: Mp2Header, out: Int16Array): void {
    const { channels, sharedFrom, hasChecksum } = header;
    const bits = new Bits(frame.subarray(hasChecksum ? 6 : 4));
    const table = bandsFor(header);
    // All of these are indexed by band × channels + channel.
    const isShared = (slot: number): boolean => channels === 2 && slot % 2 === 1 && slot >> 1 >= sharedFrom;
    const levels: number[] = [];
    for (let slot = 0; slot < table.length * channels; slot++) {
      const choices = table[Math.floor(slot / channels)];
      levels.push(isShared(slot) ? levels[slot - 1] : choices[bits.read(Math.log2(choices.length))]);
    }
    const scales = levels
      .map((count) => (count ? STORED_SCALES[bits.read(2)] : []))
      .map((stored) => {
        let scale = 0;
        return stored.map((isStored) => (scale = isStored ? 2 ** (1 - bits.read(6) / 3) : scale));
      });

    const samples = new Float32Array(channels * 96);
    const codes = [0, 0, 0];
    for (let granule = 0; granule < 12; granule++) {
      for (const [slot, count] of levels.entries()) {
        if (count === 0) continue;
        const groupBits = GROUPED_BITS[count];
        let group = groupBits && !isShared(slot) ? bits.read(groupBits) : 0;
        for (let step = 0; step < 3; step++, group = Math.floor(group / count)) {
          if (!isShared(slot)) codes[step] = groupBits ? group % count : bits.read(32 - Math.clz32(count));
          samples[(slot % channels) * 96 + step * 32 + Math.floor(slot / channels)] =
            ((2 * codes[step] - count + 1) / count) * scales[slot][granule >> 2];
        }
      }
      for (let run = 0; run < channels * 3; run++) {
        const [channel, step] = [Math.floor(run / 3), run % 3];
        this.filters[channel].run(
          samples,
          run * 32,
          table.length,
          out,
          (granule * 3 + step) * 32 * channels + channel,
          channels,
        );
      }
    }
  }
}
