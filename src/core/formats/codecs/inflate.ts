import { Inflate, Unzlib } from 'fflate';
import type { Bytes } from '../../assets/address';
import { ProblemError } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { concat } from '../binary/writer';

/** Deflate grows a slice by 1,032 times at most, so the limit is checked before much is spent past it. */
const SLICE = 0x8000;

export const isZlibHeader = (first: number, second: number): boolean =>
  (first & 0x8f) === 8 && (second & 0x20) === 0 && ((first << 8) | second) % 31 === 0;

/** `statedSize` is what a ZIP says that it unpacks to. Unpacking stops as soon as that proves too small. */
export function inflate(packed: Bytes, wrapper: 'zlib' | 'raw', statedSize = Number.POSITIVE_INFINITY): Bytes {
  const parts: Uint8Array[] = [];
  let [size, at, lastOutputAt] = [0, 0, 0];
  const stream = new (wrapper === 'zlib' ? Unzlib : Inflate)((part: Uint8Array) => {
    size += part.length;
    if (part.length > 0) lastOutputAt = at;
    if (size > statedSize) {
      const message = `it unpacks to more than the ${statedSize} bytes that its ZIP states.`;
      throw new ProblemError({ kind: 'damaged', message });
    }
    checkLimit('unpacked bytes', size);
    parts.push(part);
  });
  try {
    for (let isLast = false; !isLast; at += SLICE) {
      // Slices that give nothing mean that the stream has ended, and other data follows it.
      isLast = at + SLICE >= packed.length || at - lastOutputAt > 4 * SLICE;
      stream.push(packed.subarray(at, at + SLICE), isLast);
    }
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    throw new ProblemError({
      kind: 'damaged',
      message: `the packed data breaks off (${error.message}).`,
    });
  }
  return concat(parts);
}
