import type { Bytes } from '../../assets/address';
import { stemOf } from '../../assets/names';
import { type Level, lazyLevel, type Picture } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { bytesOf, Writer } from '../binary/writer';
import { LAYOUTS, unpackColours, unpackIndices } from '../codecs/colour-layouts';
import { cropRows } from '../codecs/pixels';
import { type Format, whole } from '../format';

const SIGNATURE = 0x10;
const HAS_CLUT = 8;
const DEPTHS = [4, 8, 16, 24];
const MOST_PALETTES = 512;

export const isTimHeader = (bytes: Uint8Array, at = 0): boolean =>
  bytes[at] === SIGNATURE &&
  (bytes[at + 4] & ~0xb) === 0 &&
  [1, 2, 3, 5, 6, 7].every((place) => bytes[at + place] === 0);

/** Only 0x0000 is clear: black with the top bit set is opaque. */
function toColours(stored: Bytes): Bytes {
  const colours = unpackColours(stored, LAYOUTS.abgr1555);
  for (let at = 0; at < stored.length; at += 2) colours[at * 2 + 3] = stored[at] | stored[at + 1] ? 255 : 0;
  return colours;
}

const toFlags = (stored: Bytes): Bytes =>
  unpackColours(stored, { label: '', bytes: 2, masks: [0x8000, 0x8000, 0x8000, 0] });

/** Its stated length is often wrong, so it is sized by its halfwords and rows. */
function readSection(reader: Reader, name: string): { rowSize: number; rows: number; data: Bytes; spare: number } {
  const length = reader.u32(`${name} length`);
  reader.skip(4, 'place in video memory');
  const [rowSize, rows] = [reader.u16('halfwords a row') * 2, reader.u16('rows')];
  return { rowSize, rows, data: reader.bytes(rowSize * rows, name), spare: length - 12 - rowSize * rows };
}

function readTim(reader: Reader, name: string): Picture {
  reader.u32('signature');
  const flags = reader.u32('flags');
  const depth = DEPTHS[flags & 3];
  const clut = flags & HAS_CLUT ? readSection(reader, 'palettes') : undefined;
  if (clut && clut.spare > 0 && clut.spare < reader.remaining) reader.skip(clut.spare, 'padding');
  const { rowSize, rows: height, data } = readSection(reader, 'pixels');
  const width = Math.floor((rowSize * 8) / depth);
  checkPictureSize(width, height);
  const direct = (unpack: () => Bytes): Level => lazyLevel({ encoding: 'rgba', width, height }, unpack);
  const picture = { name, platform: 'PlayStation', depth: `${depth}-bit` } as const;
  if (depth === 24)
    return {
      ...picture,
      levels: [direct(() => unpackColours(cropRows(data, rowSize, width * 3, height), LAYOUTS.rgb))],
    };
  if (depth === 16) {
    const level = direct(() => toColours(data));
    return { ...picture, levels: [level], paletteRows: [{ level, semiTransparent: direct(() => toFlags(data)) }] };
  }

  const indices = unpackIndices(data, depth, width, height, rowSize, 'low');
  const indexed = (palette: Bytes): Level => ({ encoding: 'indexed', width, height, data: indices, palette });
  if (!clut?.data.length) {
    const greys = new Uint8Array(4 << depth).map((_, at) =>
      at % 4 === 3 ? 255 : ((at >> 2) * 255) / ((1 << depth) - 1),
    );
    return { ...picture, depth: `${depth}-bit, without a palette`, levels: [indexed(greys)] };
  }
  const paletteRows = reader.list(Math.min(clut.rows, MOST_PALETTES), (row) => {
    const stored = clut.data.subarray(row * clut.rowSize, row * clut.rowSize + Math.min(clut.rowSize, 2 << depth));
    return { level: indexed(toColours(stored)), semiTransparent: indexed(toFlags(stored)) };
  });
  return { ...picture, depth: `${depth}-bit indexed`, levels: [paletteRows[0].level], paletteRows };
}

/** An 8-bit picture of even width. Each palette has 256 colours of 15 bits. */
export function writeTim(width: number, indices: Bytes, palettes: number[][]): Bytes {
  const section = (data: Bytes, rows: number): Bytes =>
    new Writer()
      .u32(12 + data.length, 0)
      .u16(data.length / rows / 2, rows)
      .bytes(data)
      .finish();
  return new Writer()
    .u32(SIGNATURE, HAS_CLUT | 1)
    .bytes(
      section(bytesOf(Uint16Array.from(palettes.flat())), palettes.length),
      section(indices, indices.length / width),
    )
    .finish();
}

export const tim: Format = {
  id: 'tim',
  label: 'TIM picture',
  kind: 'picture',
  names: /\.(tim|s1g)$/i,
  hasSignature: ({ head }) => isTimHeader(head),
  read: whole((reader, name) => {
    const picture = readTim(reader, stemOf(name));
    reader.skipRest('padding');
    return { kind: 'pictures', isDictionary: false, pictures: [picture] };
  }),
};
