// What `#zlib` names in a browser. In Node it names src/node/zlib.ts, which does the same in native code.
import { deflateSync, inflateSync, zlibSync } from 'fflate';
import type { Bytes } from '../../assets/address';

export { crc32 } from './crc32';

/** Level 1 is the fastest, and a higher one packs better. */
export const deflate = (bytes: Bytes, wrapper: 'zlib' | 'raw', level: 1 | 4): Bytes =>
  (wrapper === 'zlib' ? zlibSync : deflateSync)(bytes, { level });

/** Unpacks a short raw deflate stream. It gives nothing if the stream is damaged, or holds more than `most` bytes. */
export function inflateBlock(packed: Bytes, most: number): Bytes | undefined {
  try {
    const bytes = inflateSync(packed, { out: new Uint8Array(most + 1) });
    return packed.length > 0 && bytes.length <= most ? bytes : undefined;
  } catch {
    return undefined;
  }
}
