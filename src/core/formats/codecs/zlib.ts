// What `#zlib` names in a browser. In Node it names src/node/zlib.ts, which does the same in native code.
import { deflateSync, zlibSync } from 'fflate';
import type { Bytes } from '../../assets/address';

export { crc32 } from './crc32';

/** Level 1 is the fastest, and a higher one packs better. */
export const deflate = (bytes: Bytes, wrapper: 'zlib' | 'raw', level: 1 | 4): Bytes =>
  (wrapper === 'zlib' ? zlibSync : deflateSync)(bytes, { level });
