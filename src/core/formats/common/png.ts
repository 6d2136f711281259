import type { Bytes } from '../../assets/address';
import { type Level, levelByRows, type RowReader } from '../../assets/pictures';
import { checkLimit, checkPictureSize } from '../binary/limits';
import { latin1, type Reader, unpackedReaderOf, viewOf } from '../binary/reader';
import { concat } from '../binary/writer';
import { LAYOUTS, unpackColours } from '../codecs/colour-layouts';
import { inflateUpTo } from '../codecs/inflate';
import { borrowed, toRgba, unpack } from '../codecs/pixels';
import { type PngShape, pngDataSize, readPngSamples } from '../codecs/png-rows';
import { type Format, whole } from '../format';
import { bigEndian, pictureFile, pictureFileFormat, type Raster } from './picture-file';

export const PNG_SIGNATURE = 0x474e5089;

const COLOUR_TYPES: Partial<Record<number, { layout: string; channels: number; depths: number[] }>> = {
  0: { layout: 'grey', channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { layout: 'RGB', channels: 3, depths: [8, 16] },
  3: { layout: 'indexed', channels: 1, depths: [1, 2, 4, 8] },
  4: { layout: 'grey and alpha', channels: 2, depths: [8, 16] },
  6: { layout: 'RGBA', channels: 4, depths: [8, 16] },
};

function readHeader(reader: Reader): PngShape & { layout: string } {
  const width = bigEndian(reader.bytes(4, 'width'));
  const height = bigEndian(reader.bytes(4, 'height'));
  const depth = reader.u8('bits a sample');
  const type = reader.u8('colour type');
  reader.skip(2, 'compression and filter methods');
  checkPictureSize(width, height);
  const colours = COLOUR_TYPES[type];
  if (!colours?.depths.includes(depth)) throw reader.damaged(`PNG has no colour type ${type} of ${depth} bits.`);
  return { width, height, depth, ...colours, isInterlaced: reader.u8('interlacing') !== 0 };
}

function paletteOf(colours: Bytes, alphas: Bytes): Bytes {
  const palette = unpackColours(colours.subarray(0, 768), LAYOUTS.rgb);
  return palette.map((value, at) => (at % 4 === 3 ? (alphas[at >> 2] ?? 255) : value));
}

/** `key` is the one colour that is clear, as 16-bit samples, if there is one. */
function rgbaOf(samples: Bytes, { depth, channels }: PngShape, key: Bytes): Bytes {
  if (channels === 4 && depth === 8) return samples;
  if (channels === 3 && depth === 8 && key.length === 0) return unpackColours(samples, LAYOUTS.rgb);
  const data = new Uint8Array((samples.length / channels / Math.ceil(depth / 8)) * 4);
  const scale = 255 / (2 ** depth - 1);
  const sampleAt = (at: number): number => (depth === 16 ? (samples[at * 2] << 8) | samples[at * 2 + 1] : samples[at]);
  const clear = Array.from({ length: channels }, (_, at) => (key[at * 2] << 8) | key[at * 2 + 1]);
  for (let to = 0, from = 0; to < data.length; to += 4, from += channels) {
    for (let channel = 0; channel < 3; channel++)
      data[to + channel] = sampleAt(from + (channels < 3 ? 0 : channel)) * scale + 0.5;
    const isClear = key.length > 0 && clear.every((value, channel) => sampleAt(from + channel) === value);
    data[to + 3] = channels % 2 === 0 ? sampleAt(from + channels - 1) * scale + 0.5 : isClear ? 0 : 255;
  }
  return data;
}

function levelOf(readSamples: RowReader, shape: PngShape, key: Bytes): Level {
  const { width, height, depth, channels } = shape;
  // There are so few greys that looking each pixel up is much quicker than working it out.
  const palette =
    channels === 1 &&
    depth <= 8 &&
    rgbaOf(
      Uint8Array.from({ length: 1 << depth }, (_, grey) => grey),
      shape,
      key,
    );
  return levelByRows({ encoding: 'rgba', width, height }, (top, count, isUsedAtOnce) => {
    const data = readSamples(top, count);
    if (!palette) return rgbaOf(data, shape, key);
    const greys: Level = { encoding: 'indexed', width, height: count, data, palette };
    return (isUsedAtOnce ? unpack(greys, borrowed) : toRgba(greys)).data;
  });
}

export function readPng(reader: Reader): Raster {
  reader.skip(8, 'signature');
  const chunks: { type: string; data: Bytes }[] = [];
  let header: ReturnType<typeof readHeader> | undefined;
  for (let type = ''; type !== 'IEND'; ) {
    const size = bigEndian(reader.bytes(4, 'chunk length'));
    type = latin1(reader.bytes(4, 'chunk type'));
    const body = reader.section(size, type);
    if (type === 'IHDR') header = readHeader(body);
    else chunks.push({ type, data: body.bytes(size, 'data') });
    reader.skip(4, 'checksum');
  }
  const dataOf = (wanted: string): Bytes => concat(chunks.flatMap(({ type, data }) => (type === wanted ? [data] : [])));
  if (!header) throw reader.damaged('it has no IHDR chunk.', reader.base + 8);
  const { width, height, depth, channels, layout } = header;
  if (layout === 'indexed' && dataOf('PLTE').length < 3) throw reader.damaged('it has no palette.', reader.base + 8);
  checkLimit('unpacked bytes', pngDataSize(header));
  const readSamples = readPngSamples(
    unpackedReaderOf(inflateUpTo(dataOf('IDAT'), pngDataSize(header)), reader.warnings),
    header,
  );
  const level =
    layout === 'indexed'
      ? levelByRows(
          { encoding: 'indexed', width, height, palette: paletteOf(dataOf('PLTE'), dataOf('tRNS')) },
          readSamples,
        )
      : levelOf(readSamples, header, dataOf('tRNS'));
  return { depth: `${depth * channels}-bit ${layout}`, levels: [level] };
}

/** The length up to the end of the IEND chunk. */
function pngLength(bytes: Bytes): number | undefined {
  if (latin1(bytes.subarray(12, 16)) !== 'IHDR') return undefined;
  const view = viewOf(bytes);
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at))
    if (view.getUint32(at + 4) === 0x49454e44) return at + 12;
  return undefined;
}

export const png: Format = {
  id: 'png',
  label: 'PNG picture',
  ...pictureFileFormat('png'),
  isExportedAsItIs: true,
  embedded: { firstWord: PNG_SIGNATURE, name: 'picture.png', lengthOf: pngLength },
  hasSignature: ({ word }) => word(0) === PNG_SIGNATURE,
  read: whole((reader, name) => pictureFile(name, readPng(reader))),
};
