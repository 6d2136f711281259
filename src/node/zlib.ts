// What `#zlib` names in Node. See "imports" in package.json.
import { deflateRawSync, deflateSync, crc32 as nativeCrc32 } from 'node:zlib';
import type * as portable from '../core/formats/codecs/zlib';

/** zlib answers 0 for an empty array that has no memory behind it, whatever came before. */
export const crc32: typeof portable.crc32 = (bytes, previous = 0) =>
  bytes.length > 0 ? nativeCrc32(bytes, previous) : previous;

export const deflate: typeof portable.deflate = (bytes, wrapper, level) =>
  (wrapper === 'zlib' ? deflateSync : deflateRawSync)(bytes, { level });
