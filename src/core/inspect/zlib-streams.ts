// Two bytes of noise in 16,000 look like a zlib header, and fflate reads a long way into nonsense before it gives up.
import type { Bytes } from '../assets/address';
import { Writer } from '../formats/binary/writer';
import { inflateParts } from '../formats/codecs/inflate';
import { indexOfBytes } from './index-of-bytes';

/** A stream that unpacks to less is not worth listing. */
const SMALLEST = 16;
const [STORED, FIXED_CODES, OWN_CODES] = [0, 1, 2];
const END_OF_BLOCK = 256;
const CODES_TRIED = 48;

/** Reads bits as deflate stores them, the low one first. */
class DeflateBits {
  constructor(
    private readonly bytes: Bytes,
    public position: number,
  ) {}

  read(count: number): number {
    const { bytes, position } = this;
    const at = position >>> 3;
    this.position += count;
    return ((bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (position & 7)) & ((1 << count) - 1);
  }

  /** Huffman codes alone are stored with their top bit first. This adds `count` more bits to `code`. */
  extend(code: number, count: number): number {
    for (let bit = 0; bit < count; bit++) code = (code << 1) | this.read(1);
    return code;
  }

  /** One symbol of the fixed code in section 3.2.6 of RFC 1951. */
  fixedSymbol(): number {
    const seven = this.extend(0, 7);
    if (seven < 24) return END_OF_BLOCK + seven;
    const eight = this.extend(seven, 1);
    if (eight < 192) return eight - 48;
    return eight < 200 ? eight + 88 : this.extend(eight, 1) - 256;
  }
}

/** The lengths of a Huffman code must use up all its codes. */
function hasWholeCode(bits: DeflateBits): boolean {
  bits.position += 10;
  let used = 0;
  for (let left = bits.read(4) + 4; left > 0; left--) used += (128 >> bits.read(3)) & 127;
  return used === 128;
}

/** RFC 1951's rules for the start of a stream rule out nearly all chance headers at once. */
export function startsLikeDeflate(bytes: Bytes, at: number): boolean {
  const bits = new DeflateBits(bytes, at * 8);
  let size = 0;
  for (let codes = 0; codes < CODES_TRIED; codes++) {
    const isLast = bits.read(1) === 1;
    const kind = bits.read(2);
    if (kind === STORED) {
      // A stored block gives its length twice, the second time inverted.
      bits.position += -bits.position & 7;
      return (bits.read(16) ^ bits.read(16)) === 0xffff;
    }
    if (kind !== FIXED_CODES) return kind === OWN_CODES && hasWholeCode(bits);
    // Any bits are fixed codes, but chance ones soon repeat something from before the stream's start.
    for (let symbol = bits.fixedSymbol(); symbol !== END_OF_BLOCK; symbol = bits.fixedSymbol()) {
      if (++codes >= CODES_TRIED) return true;
      const length = symbol < END_OF_BLOCK ? 1 : symbol === 285 ? 258 : 3 + withExtraBits(bits, symbol - 257, 2);
      if (symbol > 285 || (symbol > END_OF_BLOCK && withExtraBits(bits, bits.extend(0, 5), 1) >= size)) return false;
      size += length;
    }
    if (isLast) return size >= SMALLEST;
  }
  return true;
}

/** Lengths and distances are coded as tiny floating-point numbers, with `precision` bits in the code and the rest after it. */
function withExtraBits(bits: DeflateBits, code: number, precision: number): number {
  const extra = Math.max(0, (code >> precision) - 1);
  return ((code - (extra << precision)) << extra) | bits.read(extra);
}

/**
 * A stream ends with the Adler checksum of what it unpacks to, which both confirms it and gives its length. `onUnpacked`
 * is told of the work as it is done, since a stream that breaks off throws.
 */
export function measureZlib(
  bytes: Bytes,
  onUnpacked: (count: number) => void,
): { length: number; size: number } | undefined {
  let [low, high] = [1, 0];
  const size = inflateParts(bytes, 'zlib', (part) => {
    onUnpacked(part.length);
    [low, high] = addToAdler(low, high, part);
  });
  const checksum = new Writer().u8(high >> 8, high & 255, low >> 8, low & 255).finish();
  const end = indexOfBytes(bytes.subarray(0, size * 1.13 + 64), checksum, 2);
  return end > 0 && size >= SMALLEST ? { length: end + 4, size } : undefined;
}

/** The sums are reduced only once in so many bytes, which is as many as fit before they overflow. */
const ADLER_RUN = 2048;

function addToAdler(low: number, high: number, bytes: Uint8Array): [number, number] {
  for (let at = 0; at < bytes.length; low %= 65_521, high %= 65_521)
    for (const end = Math.min(bytes.length, at + ADLER_RUN); at < end; at++) high += low += bytes[at];
  return [low, high];
}
