import type { Bytes, Step } from '../assets/address';
import { ProblemError } from '../assets/problem';
import { viewOf } from '../formats/binary/reader';
import { isZlibHeader } from '../formats/codecs/inflate';
import { unpackInto } from '../formats/codecs/lzss';
import type { Embedded } from '../formats/format';
import { chainLength, unpackChain } from '../formats/playstation/lzss-archive';
import { isExactTimHeader, TIM_HEADER_SIZE, timLength } from '../formats/playstation/tim';
import type { FormatRegistry } from '../formats/registry';
import { ZlibMeasurer } from './zlib-streams';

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

/** Tries unpacking from a flag byte that says a literal 0x10 comes first. */
function packedTim(window: Bytes, at: number): Hit | undefined {
  // Sound has many such places. Three zeros must follow, as a literal or as a copy of the zeros before the start.
  if (window[at] & 2 && window[at + 2] !== 0) return undefined;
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

const mayBePackedTim = (pair: number): boolean => (pair & 0xff01) === 0x1001;
const mayBeZlib = (pair: number): boolean => (pair & 255) === 0x78 && isZlibHeader(0x78, pair >> 8);

/** Unpacking in vain may come to this many bytes at first, and a few more for each byte that has been scanned. */
const [WASTE_ALLOWED, WASTE_A_BYTE] = [128 << 20, 4];
/** A stream that unpacks to less is not worth listing. */
const SMALLEST_STREAM = 16;

/** Finds the formats that declare how they look when embedded, and two kinds of packed data. It serves one scan. */
export class HitFinder {
  private readonly kinds: Embedded[];
  /** By a place's first two bytes: whether anything can start there. */
  private readonly isPossible = new Uint8Array(0x10000).map((_, pair) =>
    Number(mayBePackedTim(pair) || mayBeZlib(pair)),
  );
  /** Bytes that repeat can look like the start of a long stream at every step, which must not stall the scan. */
  private wasted = 0;
  private readonly zlib = new ZlibMeasurer();

  constructor(formats: FormatRegistry) {
    this.kinds = formats.all.flatMap(({ embedded }) => embedded ?? []);
    for (const { firstWord } of this.kinds) this.isPossible[firstWord & 0xffff] = 1;
  }

  /** The first place from `at` on where something may start, or else `end`. */
  nextPlace(window: Bytes, at: number, end: number): number {
    const { isPossible } = this;
    while (at < end && isPossible[window[at] | (window[at + 1] << 8)] === 0) at++;
    return at;
  }

  /** Says what starts at `at`, if anything does. `offset` is that place in the file, and `room` what the file has left. */
  hitAt(window: Bytes, at: number, offset: number, room: number): Hit | undefined {
    const pair = window[at] | (window[at + 1] << 8);
    const word = (pair | (window[at + 2] << 16) | (window[at + 3] << 24)) >>> 0;
    try {
      if (mayBeZlib(pair)) return this.zlibStream(window, at, offset);
      for (const kind of this.kinds) {
        const length = kind.firstWord === word ? kind.lengthOf(window.subarray(at)) : undefined;
        if (length && length <= room) return { label: kind.name, length };
      }
      return mayBePackedTim(pair) ? packedTim(window, at) : undefined;
    } catch (error) {
      if (error instanceof ProblemError) return undefined;
      throw error;
    }
  }

  private zlibStream(window: Bytes, at: number, offset: number): Hit | undefined {
    if (this.wasted > WASTE_ALLOWED + offset * WASTE_A_BYTE) return undefined;
    const stream = this.zlib.measure(window, at);
    if (!stream) this.wasted += this.zlib.work;
    if (!stream || stream.size < SMALLEST_STREAM) return undefined;
    return { label: 'in zlib.bin', ...stream, unpack: { kind: 'unpack', packing: 'zlib' } };
  }
}
