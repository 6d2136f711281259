import { crc32 as nodeCrc32 } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesSource } from '../formats/binary/source';
import { crc32 } from '../formats/codecs/crc32';
import { ZipWriter } from './zip-writer';

test('the checksum agrees with zlib at any length and alignment', () => {
  fc.assert(
    fc.property(fc.uint8Array({ size: 'large' }), fc.nat(9), (bytes, skip) => {
      expect(crc32(bytes.subarray(skip), crc32(bytes.subarray(0, skip)))).toBe(nodeCrc32(Buffer.from(bytes)));
    }),
    { seed: 1 },
  );
});

test('stored, deflated, empty and streamed files all unpack', async () => {
  const files = {
    'é/a.bin': Uint8Array.of(1, 2),
    'b.csv': new Uint8Array(999).fill(65),
    empty: new Uint8Array(0),
    big: new Uint8Array(9 << 20).fill(7),
  };
  const parts = [];
  const zip = new ZipWriter((bytes) => void parts.push(bytes));
  for (const [path, bytes] of Object.entries(files)) await zip.add(path, bytesSource(bytes));
  await zip.finish();
  const unpacked = unzipSync(Buffer.concat(parts));
  for (const [path, bytes] of Object.entries(files)) expect(Buffer.from(unpacked[path]).equals(bytes)).toBe(true);
});
