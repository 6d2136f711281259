import { execFileSync } from 'node:child_process';
import { mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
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
  const written = new Uint8Array(10 << 20);
  let size = 0;
  const zip = new ZipWriter({
    write(bytes, position) {
      written.set(bytes, position);
      size = position + bytes.length;
    },
  });
  for (const [path, bytes] of Object.entries(files)) await zip.add(path, bytesSource(bytes));
  await zip.finish();
  const unpacked = unzipSync(written.subarray(0, size));
  for (const [path, bytes] of Object.entries(files)) expect(Buffer.from(unpacked[path]).equals(bytes)).toBe(true);
});
test.runIf(import.meta.env.MODE === 'long')('past 4 GB it is still a valid ZIP', { timeout: 600_000 }, async () => {
  const path = join(mkdtempSync(join(tmpdir(), 'zip64-')), 'big.zip');
  const file = openSync(path, 'w');
  const zeros = new Uint8Array(8 << 20);
  // Zeros are left as holes, so the file takes no room.
  const zip = new ZipWriter({
    write: (bytes, position) => bytes.buffer !== zeros.buffer && writeSync(file, bytes, 0, bytes.length, position),
  });
  const size = 2 ** 32 + 5;
  await zip.add('big', {
    size,
    read: (offset, length) => Promise.resolve(zeros.subarray(0, Math.min(length, size - offset))),
  });
  await zip.add('after', bytesSource(Uint8Array.of(65)));
  await zip.finish();
  try {
    expect(execFileSync('unzip', ['-t', path], { encoding: 'utf8' })).toMatch(/after +OK\nNo errors/);
  } finally {
    rmSync(dirname(path), { recursive: true });
  }
});
