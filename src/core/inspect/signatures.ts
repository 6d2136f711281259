import type { Bytes, Step } from '../assets/address';
import { viewOf } from '../formats/binary/reader';
import { Writer } from '../formats/binary/writer';
import { inflate, isZlibHeader } from '../formats/codecs/inflate';
import { unpackInto } from '../formats/codecs/lzss';
import { chainLength, unpackChain } from '../formats/playstation/lzss-archive';
import { isExactTimHeader, TIM_HEADER_SIZE, timLength } from '../formats/playstation/tim';
import type { FormatRegistry } from '../formats/registry';

export interface Hit {
  /** The last part of the name that it gets in the tree. */
  label: string;
  /** Where it starts, counted from the place that was tried. */
  shift?: number;
  length: number;
  size?: number;
  unpack?: Step;
}

/** Palettes and pixels must each fit the console's megabyte of video memory. */
const LARGEST_TIM = (2 << 20) + 32;
const trial = new Uint8Array(LARGEST_TIM);

export function indexOfBytes(bytes: Uint8Array, wanted: Uint8Array, from = 0): number {
  for (let at = bytes.indexOf(wanted[0], from); at >= 0; at = bytes.indexOf(wanted[0], at + 1))
    if (wanted.every((byte, step) => bytes[at + step] === byte)) return at;
  return -1;
}

/** Tries unpacking from a flag byte that says a literal 0x10 comes first. */
function packedTim(window: Bytes, at: number): Hit | undefined {
  const bytes = window.subarray(at);
  if (!isExactTimHeader(trial.subarray(0, unpackInto(bytes, trial, 0, TIM_HEADER_SIZE).written))) return undefined;
  const blocks = at >= 8 ? chainLength(viewOf(window), at - 8) : undefined;
  if (blocks && blocks.found > 0 && blocks.found === blocks.promised) {
    const size = timLength(unpackChain(window.subarray(at - 8)));
    return size
      ? {
          label: 'in LZSS.tim',
          shift: -8,
          length: Math.min(blocks.found * 1024, bytes.length + 8),
          size,
          unpack: { kind: 'unpack', packing: 'chain' },
        }
      : undefined;
  }
  const size = timLength(trial.subarray(0, unpackInto(bytes, trial, 0, LARGEST_TIM).written));
  return size
    ? {
        label: 'in LZSS.tim',
        length: unpackInto(bytes, trial, 0, size).read,
        size,
        unpack: { kind: 'unpack', packing: 'lzss' },
      }
    : undefined;
}

/**
 * Two bytes of noise in 16,000 look like a zlib header, and fflate reads a long way into nonsense before it gives up.
 * RFC 1951's rules for the first block rule out nearly all of those at once.
 */
function startsLikeDeflate(bytes: Bytes): boolean {
  const bits = (at: number, count: number): number =>
    ((bytes[at >> 3] | (bytes[(at >> 3) + 1] << 8)) >> (at & 7)) & ((1 << count) - 1);
  const kind = bits(1, 2);
  // A stored block gives its length twice, the second time inverted.
  if (kind === 0) return (bytes[1] ^ bytes[3]) === 255 && (bytes[2] ^ bytes[4]) === 255;
  if (kind !== 2) return kind === 1;
  // The lengths of a Huffman code must use up all its codes.
  let used = 0;
  for (let index = 0; index < bits(13, 4) + 4; index++) {
    const length = bits(17 + 3 * index, 3);
    if (length > 0) used += 128 >> length;
  }
  return used === 128;
}

/** A stream ends with the Adler checksum of what it unpacks to, which both confirms it and gives its length. */
function zlibStream(bytes: Bytes): Hit | undefined {
  if (!startsLikeDeflate(bytes.subarray(2))) return undefined;
  const unpacked = inflate(bytes, 'zlib');
  let [low, high] = [1, 0];
  for (const byte of unpacked) high = (high + (low = (low + byte) % 65_521)) % 65_521;
  const end = indexOfBytes(
    bytes.subarray(0, unpacked.length * 1.01 + 64),
    new Writer().u8(high >> 8, high & 255, low >> 8, low & 255).finish(),
    2,
  );
  return end > 0 && unpacked.length >= 16
    ? { label: 'in zlib.bin', length: end + 4, size: unpacked.length, unpack: { kind: 'unpack', packing: 'zlib' } }
    : undefined;
}

/** Says what starts at `at`, if anything does. `room` is what the whole file has left. Most trials that fail throw. */
export type HitFinder = (window: Bytes, view: DataView, at: number, room: number) => Hit | undefined;

/** Finds the formats that declare how they look when embedded, and two kinds of packed data. */
export function hitFinder(formats: FormatRegistry): HitFinder {
  const kinds = formats.all.flatMap(({ embedded }) => embedded ?? []);
  // This runs at every byte of a file, so a table rules out nearly all places first.
  const isPossible = new Uint8Array(0x10000);
  for (const { firstWord } of kinds) isPossible[firstWord & 0xffff] = 1;
  return (window, view, at, room) => {
    const word = view.getUint32(at, true);
    if (isPossible[word & 0xffff])
      for (const kind of kinds) {
        const length = kind.firstWord === word ? kind.lengthOf(window.subarray(at)) : undefined;
        if (length && length <= room) return { label: kind.name, length };
      }
    if ((word & 0xff01) === 0x1001) return packedTim(window, at);
    return window[at] === 0x78 && isZlibHeader(0x78, window[at + 1]) ? zlibStream(window.subarray(at)) : undefined;
  };
}
