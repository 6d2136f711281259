import type { Bytes } from '../../assets/address';
import { stemOf } from '../../assets/names';
import { type Level, lazyLevel, type Picture } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import { type Reader, viewOf } from '../binary/reader';
import { bytesOf, Writer } from '../binary/writer';
import { LAYOUTS, unpackColours, unpackIndices } from '../codecs/colour-layouts';
import { cropRows } from '../codecs/pixels';
import { type Format, type Probe, whole } from '../format';

const SIGNATURE = 0x10;
const HAS_CLUT = 8;
const DEPTHS = [4, 8, 16, 24];
/** The bits of the flags word that give a depth that exists, or say that there are palettes. */
const USED_FLAGS = 0xb;
/** This flag bit is set only in the mixed depth, which no picture uses. */
const MIXED_DEPTH = 4;
const MOST_PALETTES = 4096;
const NAMES = /\.(tim|s1g)$/i;

/** The signature, the flags and the header of the first section. */
export const TIM_HEADER_SIZE = 20;

const hasTimSignature = (view: DataView): boolean =>
  view.byteLength >= 8 && view.getUint32(0, true) === SIGNATURE && (view.getUint8(4) & MIXED_DEPTH) === 0;

/** The length of the section at `at` by its halfwords and rows, if it has some and they fit video memory. */
function sectionLength(view: DataView, at: number): number | undefined {
  if (at + 12 > view.byteLength) return undefined;
  const [x, y, width, height] = [4, 6, 8, 10].map((field) => view.getUint16(at + field, true));
  return width * height > 0 && x + width <= 1024 && y + height <= 512 ? 12 + width * height * 2 : undefined;
}

/** A test strict enough to try at every offset of a file: the first section must state its true length. */
export function isExactTimHeader(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  return hasTimSignature(view) && bytes.length >= TIM_HEADER_SIZE && view.getUint32(8, true) === sectionLength(view, 8);
}

/**
 * The console reads only the low four bits of the flags, and some converters leave junk in the rest. The signature alone
 * is also that of a RenderWare clump, so a header with such junk must be exact.
 */
export function isTimHeader(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  return hasTimSignature(view) && ((view.getUint32(4, true) & ~USED_FLAGS) === 0 || isExactTimHeader(bytes));
}

/** The length of the TIM with which `bytes` start, if its header is exact and all of it is there. */
export function timLength(bytes: Uint8Array): number | undefined {
  if (!isExactTimHeader(bytes)) return undefined;
  const view = viewOf(bytes);
  const pixelsAt = bytes[4] & HAS_CLUT ? 8 + view.getUint32(8, true) : 8;
  const end = pixelsAt + (sectionLength(view, pixelsAt) ?? Number.POSITIVE_INFINITY);
  return end <= bytes.length ? end : undefined;
}

/** A file that is named as a TIM may have both junk in its flags and a wrong length. */
function hasSignature({ name, head }: Probe): boolean {
  const view = viewOf(head);
  return isTimHeader(head) || (NAMES.test(name) && hasTimSignature(view) && sectionLength(view, 8) !== undefined);
}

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
  // A row that is wider than one palette holds several, side by side.
  const paletteSize = 2 << depth;
  const palettesPerRow = Math.ceil(clut.rowSize / paletteSize);
  const count = clut.rows * palettesPerRow;
  if (count > MOST_PALETTES)
    reader.warn({
      kind: 'limit',
      code: 'viewer limit',
      message: `it has ${count} palettes, and the first ${MOST_PALETTES} are shown.`,
    });
  const paletteRows = reader.list(Math.min(count, MOST_PALETTES), (index) => {
    const row = clut.data.subarray(Math.floor(index / palettesPerRow) * clut.rowSize).subarray(0, clut.rowSize);
    const stored = row.subarray((index % palettesPerRow) * paletteSize).subarray(0, paletteSize);
    return { level: indexed(toColours(stored)), semiTransparent: indexed(toFlags(stored)) };
  });
  return { ...picture, depth: `${depth}-bit indexed`, levels: [paletteRows[0].level], paletteRows };
}

/** Writes an 8-bit picture, whose width must be even. Each palette has 256 colours of 15 bits. */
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
  names: NAMES,
  picturePlatform: 'PlayStation',
  embedded: { firstWord: 0x10, name: 'picture.tim', lengthOf: timLength },
  hasSignature,
  read: whole((reader, name) => {
    const picture = readTim(reader, stemOf(name));
    reader.skipRest('padding');
    return { kind: 'pictures', isDictionary: false, pictures: [picture] };
  }),
};
