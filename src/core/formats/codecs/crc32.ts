const SLICES = 16;

const TABLE = new Int32Array(256 * SLICES);
for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  TABLE[byte] = crc;
}
for (let at = 256; at < TABLE.length; at++) TABLE[at] = (TABLE[at - 256] >>> 8) ^ TABLE[TABLE[at - 256] & 255];

/** Takes sixteen bytes at a time, because this is most of an export's work. Pass an earlier result to continue it. */
export function crc32(bytes: Uint8Array, previous = 0): number {
  const table = TABLE;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~previous;
  let at = 0;
  for (const last = bytes.length - SLICES; at <= last; at += SLICES) {
    const a = view.getInt32(at, true) ^ crc;
    const b = view.getInt32(at + 4, true);
    const c = view.getInt32(at + 8, true);
    const d = view.getInt32(at + 12, true);
    // biome-ignore format: one word a line
    crc =
      table[0xf00 + (a & 255)] ^ table[0xe00 + ((a >>> 8) & 255)] ^ table[0xd00 + ((a >>> 16) & 255)] ^ table[0xc00 + (a >>> 24)] ^
      table[0xb00 + (b & 255)] ^ table[0xa00 + ((b >>> 8) & 255)] ^ table[0x900 + ((b >>> 16) & 255)] ^ table[0x800 + (b >>> 24)] ^
      table[0x700 + (c & 255)] ^ table[0x600 + ((c >>> 8) & 255)] ^ table[0x500 + ((c >>> 16) & 255)] ^ table[0x400 + (c >>> 24)] ^
      table[0x300 + (d & 255)] ^ table[0x200 + ((d >>> 8) & 255)] ^ table[0x100 + ((d >>> 16) & 255)] ^ table[d >>> 24];
  }
  for (; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}
