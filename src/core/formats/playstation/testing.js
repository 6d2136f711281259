// PlayStation files built by hand from their descriptions, for tests.
import { concat, Writer } from '../binary/writer';

export function rawSector(data, { mode = 2, submode = 8, channel = 0, coding = 0 } = {}) {
  const sector = new Writer().u32(0xffffff00, 0xffffffff, 0x00ffffff).u8(0, 2, 0, mode);
  if (mode === 2) sector.u8(1, channel, submode, coding, 1, channel, submode, coding);
  return sector.bytes(data).padTo(2352).finish();
}

/** A 16 × 16 frame of one grey: six blocks of a DC and an end code. */
export function strFrame(number, dc, version = 2) {
  const bits = [0, 0, dc, dc, dc, dc]
    .map((value) => `${value.toString(2).padStart(10, '0')}10`)
    .join('')
    .padEnd(80, '0');
  const header = new Writer().u16(32, 0x3800, 1, version).finish();
  const words = bits.match(/.{16}/g).map((word) => Number.parseInt(word, 2));
  return new Writer()
    .u32(0x80010160)
    .u16(0, 1)
    .u32(number, 18)
    .u16(16, 16)
    .bytes(header)
    .u32(0)
    .bytes(header)
    .u16(...words)
    .padTo(2048)
    .finish();
}

/** Stereo sound whose first sample is 256 × `level`. */
export const xaSector = (channel, level) =>
  rawSector(new Writer().zeros(4).u8(4, 4).zeros(10).u8(level).finish(), { submode: 0x64, channel, coding: 1 });

/** Two movies at 37.5 frames a second, each with sound: channel 0 is light and quiet, and channel 1 dark and loud. */
export const twoChannelStr = (frames) =>
  Array.from({ length: frames }, (_, frame) => [
    rawSector(strFrame(frame + 1, 200 + frame * 4), { channel: 0 }),
    rawSector(strFrame(frame + 1, 1024 - 200 - frame * 4), { channel: 1 }),
    ...(frame % 2 ? [rawSector(new Uint8Array(0)), rawSector(new Uint8Array(0))] : [xaSector(1, 5), xaSector(0, 1)]),
  ]).flat();

/** The 2,048-byte sectors of a disc with one folder, which holds one file. Its records count sectors from `first`. */
export function discSectors(content, first = 0) {
  const record = (name, sector, size, flags) =>
    new Writer()
      .u8(34 + (name.length & ~1), 0)
      .u32(first + sector, 0, size, 0)
      .zeros(7)
      .u8(flags)
      .zeros(6)
      .u8(name.length)
      .name(name)
      .padTo(2)
      .finish();
  const image = new Writer()
    .zeros(16 * 2048)
    .name('\x01CD001', 156)
    .bytes(record('\0', 17, 2048, 2))
    .padTo(2048);
  image.bytes(record('\0', 17, 2048, 2), record('DATA', 18, 2048, 2)).padTo(2048);
  const bytes = image
    .bytes(record('\x01', 17, 2048, 2), record('FILE.BIN;1', 19, content.length, 0))
    .padTo(2048)
    .bytes(content)
    .padTo(2048)
    .finish();
  return Array.from({ length: bytes.length / 2048 }, (_, sector) => bytes.subarray(sector * 2048, (sector + 1) * 2048));
}

export const rawDisc = (content, mode) => concat(discSectors(content).map((data) => rawSector(data, { mode })));
