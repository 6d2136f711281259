import type { Bytes } from '../../assets/address';
import { levelByRows, type RowReader } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { alignUp } from '../binary/writer';
import { type ColourLayout, LAYOUTS, unpackColours, unpackIndices } from '../codecs/colour-layouts';
import { type Format, whole } from '../format';
import { flipped, rowsIn } from './orientation';
import { pictureFile, pictureFileFormat, type Raster } from './picture-file';
import { colourLevel, hasAnyAlpha } from './raster';

const [PLAIN, RLE8, RLE4, BIT_FIELDS] = [0, 1, 2, 3];
const OS2_HEADER_SIZE = 12;
const HEADER_SIZES = [OS2_HEADER_SIZE, 40, 52, 56, 108, 124];
const PLAIN_LAYOUTS: Partial<Record<number, ColourLayout>> = { 16: LAYOUTS.rgb555, 24: LAYOUTS.bgr, 32: LAYOUTS.bgra };

/** Indices of up to 8 bits, or the bytes of deeper pixels, with the rows in the order that they are stored. */
function readRows(reader: Reader, bits: number, width: number, height: number): RowReader {
  const stride = alignUp(Math.ceil((width * bits) / 8), 4);
  const stored = reader.bytes(stride * height, 'pixels');
  return (top, count) =>
    unpackIndices(
      stored.subarray(top * stride),
      Math.min(bits, 8),
      width * Math.max(1, bits / 8),
      count,
      stride,
      'high',
    );
}

function readRuns(reader: Reader, bits: number, width: number, height: number): RowReader {
  const indices = new Uint8Array(width * height);
  const codes = reader.bytes(reader.remaining, 'run-length pixels');
  const valueOf = (byte: number, step: number): number => (bits === 8 ? byte : step & 1 ? byte & 15 : byte >> 4);
  for (let at = 0, x = 0, y = 0; at + 1 < codes.length && y < height; ) {
    const [count, code] = [codes[at++], codes[at++]];
    if (count > 0) for (let step = 0; step < count && x < width; step++) indices[y * width + x++] = valueOf(code, step);
    else if (code === 0) [x, y] = [0, y + 1];
    else if (code === 1) break;
    else if (code === 2) [x, y] = [x + codes[at++], y + codes[at++]];
    else {
      for (let step = 0; step < code && x < width; step++)
        indices[y * width + x++] = valueOf(codes[at + ((step * bits) >> 3)], step);
      at += alignUp(Math.ceil((code * bits) / 8), 2);
    }
  }
  return rowsIn(indices, height);
}

function readWindowsFields(reader: Reader): { compression: number; colourCount: number } {
  const compression = reader.u32('compression');
  reader.skip(12, 'data size and resolution');
  const colourCount = reader.u32('palette size');
  reader.u32('important colours');
  return { compression, colourCount };
}

/** A bitmap after its file header. One in an icon has no `pixelsAt`, and a mask that doubles its height. */
export function readBitmap(reader: Reader, pixelsAt?: number): Raster {
  const headerSize = reader.u32('header size');
  if (!HEADER_SIZES.includes(headerSize)) throw reader.unsupported(`a bitmap with a header of ${headerSize} bytes.`);
  const isOs2 = headerSize === OS2_HEADER_SIZE;
  const width = reader[isOs2 ? 'u16' : 'i32']('width');
  const signedHeight = reader[isOs2 ? 'u16' : 'i32']('height') >> (pixelsAt === undefined ? 1 : 0);
  const height = Math.abs(signedHeight);
  reader.u16('planes');
  const bits = reader.u16('bits a pixel');
  const { compression, colourCount } = isOs2 ? { compression: PLAIN, colourCount: 0 } : readWindowsFields(reader);
  checkPictureSize(width, height);
  const maskCount = compression === BIT_FIELDS ? (headerSize >= 56 ? 4 : 3) : 0;
  const [red, green, blue, alpha = 0] = reader.u32s(maskCount, 'channel masks');
  reader.skip(Math.max(0, headerSize - 40 - maskCount * 4), 'colour space');

  const isIndexed = [1, 2, 4, 8].includes(bits) && [PLAIN, RLE8, RLE4].includes(compression);
  const plain = PLAIN_LAYOUTS[bits];
  if (!isIndexed && !(plain && [PLAIN, BIT_FIELDS].includes(compression))) {
    throw reader.unsupported(`a ${bits}-bit bitmap with compression ${compression}.`);
  }
  const entry = isOs2 ? LAYOUTS.bgr : LAYOUTS.bgrx;
  const palette = unpackColours(
    reader.bytes(isIndexed ? Math.min(colourCount || 256, 1 << bits) * entry.bytes : 0, 'palette'),
    entry,
  );
  if (pixelsAt) reader.seek(pixelsAt, 'the pixels');
  const stored = (isIndexed && compression !== PLAIN ? readRuns : readRows)(reader, bits, width, height);
  const rows = signedHeight > 0 ? flipped(stored, height) : stored;
  if (!plain)
    return {
      depth: `${bits}-bit indexed`,
      levels: [levelByRows({ encoding: 'indexed', width, height, palette }, rows)],
    };

  const isFourthUnused = bits === 32 && !hasAnyAlpha(colourLevel(stored, plain, width, height));
  const layout: ColourLayout =
    maskCount > 0
      ? { ...plain, label: `${bits}-bit`, masks: [red, green, blue, alpha] }
      : isFourthUnused
        ? LAYOUTS.bgrx
        : plain;
  return { depth: layout.label, levels: [colourLevel(rows, layout, width, height)] };
}

/** One byte a pixel, top row first: 1 where an icon is clear. */
export const readIconMask = (reader: Reader, width: number, height: number): Bytes =>
  flipped(readRows(reader, 1, width, height), height)(0, height);

export const bmp: Format = {
  id: 'bmp',
  label: 'BMP picture',
  ...pictureFileFormat('bmp'),
  hasSignature: ({ word }) => (word(0) & 0xffff) === 0x4d42 && word(14) <= 124 && word(14) >= 12,
  read: whole((reader, name) => {
    reader.skip(10, 'signature and file size');
    const raster = readBitmap(reader, reader.u32('offset of the pixels'));
    reader.skipRest('padding');
    return pictureFile(name, raster);
  }),
};
