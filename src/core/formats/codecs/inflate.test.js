import { deflateRawSync, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hash } from '../../../games/mashed/sample/noise';
import { inflate } from './inflate';

test.each([
  ['zlib', deflateSync],
  ['raw', deflateRawSync],
])('a %s stream is whole wherever its end falls against the first slice’s', (wrapper, pack) => {
  for (const [first, values] of [
    [1005, 256],
    [1640, 20],
  ])
    for (let size = first; size < first + 200; size++) {
      const bytes = Buffer.from(new Uint8Array(size).map((_, at) => hash(at, 5) * values));
      expect(bytes.equals(inflate(pack(bytes), wrapper)), `${size} bytes`).toBe(true);
    }
});
