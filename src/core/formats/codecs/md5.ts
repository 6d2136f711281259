// What `#md5` names in a browser, whose Web Crypto has no MD5. In Node it names src/node/md5.ts.
import { md5 } from '@noble/hashes/legacy.js';

export interface Hasher {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

export const newMd5 = (): Hasher => md5.create();
