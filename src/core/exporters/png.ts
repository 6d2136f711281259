import { strToU8, Zlib } from 'fflate';
import { crc32, deflate } from '#zlib';
import type { Bytes } from '../assets/address';
import type { Level, Picture } from '../assets/pictures';
import { concat } from '../formats/binary/writer';
import { bandOf, bandsOf } from '../formats/codecs/pixels';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOUR_TYPE = { rgb: 2, indexed: 3, rgba: 6 };

const bigEndian = (value: number): Bytes => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function chunk(type: string, data: Uint8Array): Bytes {
  const name = strToU8(type);
  return concat([bigEndian(data.length), name, data, bigEndian(crc32(data, crc32(name)))]);
}

/** PNG starts each row with the number of its filter, and 0 stands for none. */
function unfilteredRows({ data, height }: Level): Bytes {
  const rowSize = data.length / height;
  const rows = new Uint8Array(data.length + height);
  for (let y = 0; y < height; y++) rows.set(data.subarray(y * rowSize, (y + 1) * rowSize), y * (rowSize + 1) + 1);
  return rows;
}

/** Packing all rows in one go is quicker, but past this many pixels it takes too much memory. */
const MOST_PIXELS_AT_ONCE = 2048 * 2048;

function packedRows(level: Level): Bytes {
  if (level.width * level.height <= MOST_PIXELS_AT_ONCE)
    return deflate(unfilteredRows(bandOf(level, 0, level.height)), 'zlib', 4);
  const parts: Uint8Array[] = [];
  const stream = new Zlib({ level: 4 }, (part) => parts.push(part));
  for (const band of bandsOf(level)) stream.push(unfilteredRows(band));
  stream.push(new Uint8Array(0), true);
  return concat(parts);
}

function paletteChunks(stored: Bytes, level: Level): Bytes[] {
  let highest = 0;
  // A full palette has a colour for every index, so there is no need to look at the pixels.
  if (stored.length < 256 * 4)
    for (const { data } of bandsOf(level))
      for (let at = 0; at < data.length; at++) highest = Math.max(highest, data[at]);
  // PNG allows no index past the palette's end.
  const palette = new Uint8Array(Math.max(stored.length, (highest + 1) * 4));
  palette.set(stored);
  const alphas = palette.filter((_, at) => at % 4 === 3);
  const translucent = alphas.subarray(0, alphas.findLastIndex((alpha) => alpha < 255) + 1);
  return [
    chunk(
      'PLTE',
      palette.filter((_, at) => at % 4 !== 3),
    ),
    ...(translucent.length > 0 ? [chunk('tRNS', translucent)] : []),
  ];
}

/** Lossless, with straight alpha. An indexed picture stays indexed. */
export function encodePng(level: Level): Bytes {
  const isIndexed = level.encoding === 'indexed';
  const header = Uint8Array.of(
    ...bigEndian(level.width),
    ...bigEndian(level.height),
    8,
    COLOUR_TYPE[isIndexed ? 'indexed' : 'rgba'],
    0,
    0,
    0,
  );
  return concat([
    SIGNATURE,
    chunk('IHDR', header),
    ...(isIndexed ? paletteChunks(level.palette, level) : []),
    chunk('IDAT', packedRows(level)),
    chunk('IEND', new Uint8Array(0)),
  ]);
}

const encoded = new WeakMap<Picture, Bytes>();

/** A picture's largest level as a PNG. It is encoded once however many models use it, so treat it as read-only. */
export function pngOf(picture: Picture): Bytes {
  const png = encoded.get(picture) ?? encodePng(picture.levels[0]);
  encoded.set(picture, png);
  return png;
}
