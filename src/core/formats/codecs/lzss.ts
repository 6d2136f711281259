import type { Bytes } from '../../assets/address';
import { checkLimit } from '../binary/limits';

const RING_START = 0xfee;
const [SHORTEST, LONGEST] = [3, 18];

/** A run that opens with a flag byte. The ring carries on from one block to the next. */
export interface LzssBlock {
  packed: Uint8Array;
  /** Unpacking stops after this many bytes, even if the block has more. */
  most?: number;
}

export function unpackedSize({ packed, most = Number.POSITIVE_INFINITY }: LzssBlock): number {
  let size = 0;
  for (let at = 0, flags = 1; at < packed.length && size < most; flags >>= 1) {
    if (flags === 1) flags = (packed[at++] | 256) << 1;
    else if (flags & 1) [size, at] = [size + 1, at + 1];
    else if ((at += 2) <= packed.length) size += (packed[at - 1] & 15) + SHORTEST;
  }
  return Math.min(size, most);
}

/** Fills `out` from `start` to `end`. The ring is the last 4,096 bytes of the output, with zeros before its start. */
export function unpackInto(
  packed: Uint8Array,
  out: Uint8Array,
  start: number,
  end: number,
): { read: number; written: number } {
  let at = 0;
  let to = start;
  for (let flags = 1; to < end && at < packed.length; flags >>= 1) {
    if (flags === 1) flags = (packed[at++] | 256) << 1;
    else if (flags & 1) out[to++] = packed[at++];
    else if (at + 2 <= packed.length) {
      const position = packed[at] | ((packed[at + 1] & 0xf0) << 4);
      const stop = Math.min(end, to + (packed[at + 1] & 15) + SHORTEST);
      let from = to - 1 - ((to + RING_START - position - 1) & 0xfff);
      at += 2;
      for (; to < stop; to++, from++) out[to] = from < 0 ? 0 : out[from];
    } else break;
  }
  return { read: at, written: to - start };
}

export function unpackLzss(blocks: LzssBlock[]): Bytes {
  const sizes = blocks.map((block) => block.most ?? unpackedSize(block));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  checkLimit('unpacked bytes', total);
  const out = new Uint8Array(total);
  let to = 0;
  for (const [index, { packed }] of blocks.entries()) to += unpackInto(packed, out, to, to + sizes[index]).written;
  return out.subarray(0, to);
}

/** Packs greedily, trying only the last place where the same three bytes stood. */
export function packLzss(data: Uint8Array): Bytes {
  const out: number[] = [];
  const lastSeen = new Map<number, number>();
  for (let at = 0, bit = 8, flagsAt = 0; at < data.length; bit++) {
    if (bit === 8) [bit, flagsAt] = [0, out.push(0) - 1];
    const key = data[at] | (data[at + 1] << 8) | (data[at + 2] << 16);
    const from = lastSeen.get(key) ?? -0x1000;
    lastSeen.set(key, at);
    let length = 0;
    while (
      at - from < 0x1000 - LONGEST &&
      length < LONGEST &&
      at + length < data.length &&
      data[from + length] === data[at + length]
    )
      length++;
    const position = (from + RING_START) & 0xfff;
    if (length >= SHORTEST) out.push(position & 255, ((position >> 4) & 0xf0) | (length - SHORTEST));
    else [out[flagsAt], length] = [out[flagsAt] | (1 << bit), Math.sign(out.push(data[at]))];
    at += length;
  }
  return Uint8Array.from(out);
}
