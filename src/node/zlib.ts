// What `#zlib` names in Node. See "imports" in package.json.
import { deflateRawSync, deflateSync, inflateRawSync, crc32 as nativeCrc32 } from 'node:zlib';
import type * as portable from '../core/formats/codecs/zlib';

/** zlib answers 0 for an empty array that has no memory behind it, whatever came before. */
export const crc32: typeof portable.crc32 = (bytes, previous = 0) =>
  bytes.length > 0 ? nativeCrc32(bytes, previous) : previous;

export const deflate: typeof portable.deflate = (bytes, wrapper, level) =>
  (wrapper === 'zlib' ? deflateSync : deflateRawSync)(bytes, { level });

export const inflateBlock: typeof portable.inflateBlock = (packed, most) => {
  try {
    const { buffer, byteOffset, length } = inflateRawSync(packed, { chunkSize: most + 1, maxOutputLength: most });
    return new Uint8Array(buffer, byteOffset, length);
  } catch {
    return undefined;
  }
};
