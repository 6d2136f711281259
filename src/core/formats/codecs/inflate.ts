import { Inflate, Unzlib } from 'fflate';
import type { Bytes } from '../../assets/address';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { concat } from '../binary/writer';

/** Deflate cannot make bytes more than this many times as long. */
const MOST_GROWTH = 1032;
/** The stream is unpacked in slices, so that the limit is checked before much is spent past it. */
const SLICE = 0x8000;
/** Where bytes grow many times over, as at the start they may, smaller slices keep the parts small. */
const [SMALL_SLICE, LARGE_GROWTH] = [0x400, 32];

export const isZlibHeader = (first: number, second: number): boolean =>
  (first & 0x8f) === 8 && (second & 0x20) === 0 && ((first << 8) | second) % 31 === 0;

/** Hands over what a stream unpacks to, a part at a time, and gives the size of it all. */
function inflateParts(packed: Bytes, wrapper: 'zlib' | 'raw', onPart: (part: Uint8Array, at: number) => void): number {
  let [size, at, lastOutputAt] = [0, 0, 0];
  const stream = new (wrapper === 'zlib' ? Unzlib : Inflate)((part: Uint8Array) => {
    if (part.length > 0) lastOutputAt = at;
    checkLimit('unpacked bytes', size + part.length);
    onPart(part, size);
    size += part.length;
  });
  try {
    for (let isLast = false, slice = SMALL_SLICE; !isLast; ) {
      const sizeBefore = size;
      // Slices that give nothing mean that the stream has ended, and other data follows it.
      isLast = at + slice >= packed.length || at - lastOutputAt > 4 * SLICE;
      stream.push(packed.subarray(at, at + slice), isLast);
      at += slice;
      slice = size - sizeBefore > slice * LARGE_GROWTH ? SMALL_SLICE : SLICE;
    }
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    throw new ProblemError({
      kind: 'damaged',
      message: `the packed data breaks off (${error.message}).`,
    });
  }
  return size;
}

/** `statedSize` is what a ZIP says that it unpacks to. Unpacking stops as soon as that proves too small. */
export function inflate(packed: Bytes, wrapper: 'zlib' | 'raw', statedSize = Number.POSITIVE_INFINITY): Bytes {
  const parts: Uint8Array[] = [];
  inflateParts(packed, wrapper, (part, at) => {
    if (at + part.length > statedSize) {
      const message = `it unpacks to more than the ${statedSize} bytes that its ZIP states.`;
      throw new ProblemError({ kind: 'damaged', message });
    }
    parts.push(part);
  });
  return concat(parts);
}

/** The first `size` bytes of a zlib stream, or all that it has. They are held only once, however many they are. */
export function inflateUpTo(packed: Bytes, size: number): Bytes {
  const bytes = new Uint8Array(Math.min(size, packed.length * MOST_GROWTH));
  const unpacked = inflateParts(packed, 'zlib', (part, at) => {
    if (at < bytes.length) bytes.set(part.subarray(0, bytes.length - at), at);
  });
  return bytes.subarray(0, unpacked);
}
