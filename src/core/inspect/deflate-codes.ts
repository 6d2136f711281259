// The Huffman codes of deflate, as section 3.2 of RFC 1951 has them.
import type { Bytes } from '../assets/address';

export const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const [MOST_SYMBOLS, MOST_DISTANCES] = [286, 30];
/** The order in which a block gives the code that its other codes are described in. */
const DESCRIBING_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** The next 17 bits or more from a `position` that counts bits. Deflate stores the low one first. */
export function bitsAt(bytes: Bytes, position: number): number {
  const at = position >> 3;
  return at + 2 < bytes.length ? (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (position & 7) : 0;
}

export class HuffmanCode {
  /** By the next bits of a stream: a symbol × 16 plus the length of its code, or 0 if there is none. */
  readonly entries = new Uint16Array(1 << LONGEST_CODE);
  /** Picks the bits that `entries` is looked up by. */
  mask = 0;
  /** How many entries it has built so far, as a measure of the time spent. */
  built = 0;

  /** Takes the length of each symbol's code. They must use up all codes, unless there are fewer than two. */
  define(lengths: Uint8Array, start: number, end: number): boolean {
    const { entries } = this;
    let used = 0;
    let longest = 1;
    for (let at = start; at < end; at++) {
      if (lengths[at] > 0) used += 1 << (LONGEST_CODE - lengths[at]);
      longest = Math.max(longest, lengths[at]);
    }
    if (used > entries.length || (used < entries.length && longest > 1)) return false;
    entries[0] = 0;
    for (let length = 1, code = 0; length <= longest; length++) {
      // With one more bit to look up by, each shorter code has twice as many places.
      const top = 1 << (length - 1);
      entries.copyWithin(top, 0, top);
      for (let at = start; at < end; at++) {
        if (lengths[at] !== length) continue;
        entries[code] = ((at - start) << 4) | length;
        // Codes alone are stored with their top bit first, so this counts up with the bits in reverse.
        let bit = top;
        for (; code & bit; bit >>= 1) code ^= bit;
        code |= bit;
      }
    }
    this.mask = (1 << longest) - 1;
    this.built += 1 << longest;
    return true;
  }
}

/** One code for literal bytes, the lengths of repeats and the block's end, and one for the distances of repeats. */
export type BlockCodes = Record<'symbols' | 'distances', HuffmanCode>;

export const newBlockCodes = (): BlockCodes => ({ symbols: new HuffmanCode(), distances: new HuffmanCode() });

export function fixedCodes(): BlockCodes {
  const codes = newBlockCodes();
  codes.symbols.define(new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280), 0, 288);
  codes.distances.define(new Uint8Array(32).fill(5), 0, 32);
  return codes;
}

const lengths = new Uint8Array(MOST_SYMBOLS + MOST_DISTANCES);

/** Reads the codes that a block describes into `codes`. It gives the position after them, or nothing if they are not valid. */
export function readBlockCodes(bytes: Bytes, position: number, { symbols, distances }: BlockCodes): number | undefined {
  function read(count: number): number {
    position += count;
    return bitsAt(bytes, position - count) & ((1 << count) - 1);
  }
  const symbolCount = 257 + read(5);
  const total = symbolCount + 1 + read(5);
  if (symbolCount > MOST_SYMBOLS || total - symbolCount > MOST_DISTANCES) return undefined;
  const given = 4 + read(4);
  for (let at = 0; at < DESCRIBING_ORDER.length; at++) lengths[DESCRIBING_ORDER[at]] = at < given ? read(3) : 0;
  // The code that describes the others is not needed afterwards, so it borrows the room of one.
  if (!symbols.define(lengths, 0, DESCRIBING_ORDER.length)) return undefined;
  for (let at = 0; at < total; ) {
    const entry = symbols.entries[bitsAt(bytes, position) & symbols.mask];
    position += entry & 15;
    // Up to 15 it is a length. 16 repeats the last length, and 17 and 18 are runs of zeros.
    const value = entry >> 4;
    const end = at + (value < 16 ? 1 : value === 18 ? 11 + read(7) : 3 + read(value - 14));
    if (entry === 0 || end > total || (value === 16 && at === 0)) return undefined;
    const length = value < 16 ? value : value === 16 ? lengths[at - 1] : 0;
    while (at < end) lengths[at++] = length;
  }
  const isValid =
    lengths[END_OF_BLOCK] > 0 &&
    symbols.define(lengths, 0, symbolCount) &&
    distances.define(lengths, symbolCount, total);
  return isValid ? position : undefined;
}
