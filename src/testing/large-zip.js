// ZIPs whose entries are large once they are unpacked, made without packing the same bytes twice.
import { deflateRawSync } from 'node:zlib';
import { crc32 } from '#zlib';
import { LARGE_ENTRY_SIZE } from '../core/assets/large-entry.ts';
import { concat, Writer } from '../core/formats/binary/writer.ts';

export const packedEntry = (bytes) => ({
  packed: deflateRawSync(bytes, { level: 1 }),
  size: bytes.length,
  crc: crc32(bytes),
});

/** `start`, and then enough zeros to make a large entry. */
export const largeEntry = (start) => packedEntry(concat([start, new Uint8Array(LARGE_ENTRY_SIZE)]));

/** `entries` are by name. Each states what its `size` and `crc` say, whether or not that is true. */
export function zipOfPacked(entries) {
  const [zip, directory] = [new Writer(), new Writer()];
  for (const [text, { packed, size, crc, method = 8 }] of Object.entries(entries)) {
    const name = Buffer.from(text);
    const fields = new Writer().u16(20, 0, method).u32(0, crc, packed.length, size).u16(name.length, 0).finish();
    directory.u32(0x02014b50).u16(20).bytes(fields).zeros(10).u32(zip.length).bytes(name);
    zip.u32(0x04034b50).bytes(fields, name, packed);
  }
  const [start, count, table] = [zip.length, Object.keys(entries).length, directory.finish()];
  return zip.bytes(table).u32(0x06054b50).u16(0, 0, count, count).u32(table.length, start).u16(0).finish();
}
