import type { Bytes } from '../../../assets/address';
import { type Level, lazyLevel, mipSize, type Picture } from '../../../assets/pictures';
import { checkPictureSize } from '../../binary/limits';
import type { Reader } from '../../binary/reader';
import { alignUp } from '../../binary/writer';
import { LAYOUTS, unpackColours, unpackIndices } from '../../codecs/colour-layouts';
import { cropRows } from '../../codecs/pixels';
import { readString, readStruct } from '../chunk';

const PACKET_SIZE = 0x50;
const HAS_MIPS = 0x8000;
const [RASTER_1555, RASTER_888] = [0x100, 0x600];
/** The least size that a level is stored at, by depth, where it is swizzled or uploaded by a packet. */
const LEAST_SIZES: Partial<Record<number, [number, number]>> = {
  4: [32, 4],
  8: [16, 4],
  16: [4, 1],
  24: [8, 1],
  32: [2, 1],
};

function toColours(stored: Bytes, bytes: number, raster: number): Bytes {
  if (bytes < 4) return unpackColours(stored, bytes === 2 ? LAYOUTS.abgr1555 : LAYOUTS.rgb);
  const isOpaque = (raster & 0xf00) === RASTER_888;
  const colours = stored.slice();
  for (let at = 3; at < colours.length; at += 4) colours[at] = isOpaque ? 255 : Math.min(255, (colours[at] * 255) >> 7);
  return colours;
}

function readPalette(reader: Reader, depth: number, raster: number): Bytes {
  const bytes = (raster & 0xf00) === RASTER_1555 ? 2 : 4;
  const stored = toColours(reader.bytes(bytes << depth, 'colours'), bytes, raster);
  reader.skipRest('padding');
  // The PS2 exchanges bits 3 and 4 of a palette index. In a byte offset, those are bits 5 and 6.
  return depth === 4 ? stored : stored.map((_, at) => stored[(at & ~0x60) | ((at & 0x20) << 1) | ((at & 0x40) >> 1)]);
}

function unswizzle(elements: Bytes, storedWidth: number, width: number, height: number): Bytes {
  const indices = new Uint8Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const row = (y & ~3) * storedWidth + (y & 1) * 2 * storedWidth + ((y >> 1) & 1);
    const flip = (((y >> 1) ^ (y >> 2)) & 1) << 2;
    for (let x = 0; x < width; x++) {
      const column = x ^ flip;
      indices[to++] = elements[row + 4 * ((column & 7) + 8 * (column >> 4)) + 2 * ((column >> 3) & 1)];
    }
  }
  return indices;
}

/** `fields` is the first STRUCT, after its platform word; `reader` is what follows that STRUCT. */
export function readPs2Texture(fields: Reader, reader: Reader): Picture {
  const names = { sampler: fields.u32('sampler'), name: readString(reader, 'name'), mask: readString(reader, 'mask') };
  const rasterChunks = readStruct(reader);
  const header = readStruct(rasterChunks);
  const [fullWidth, fullHeight, depth] = [header.u32('width'), header.u32('height'), header.u32('depth')];
  const raster = header.u16('raster format');
  const version = header.i16('version');
  header.skip(12, 'TEX0 and palette offset');
  const tex1 = header.u32('TEX1');
  header.skip(16, 'MIPTBP1 and MIPTBP2');
  const [pixelSize, paletteSize] = [header.u32('pixel size'), header.u32('palette size')];
  header.skipRest('total size and mipmap value');
  checkPictureSize(fullWidth, fullHeight);
  const leastSize = LEAST_SIZES[depth];
  if (!leastSize || version > 2)
    throw header.unsupported(`${names.name} is a PS2 texture of depth ${depth} and version ${version}.`);

  const data = readStruct(rasterChunks);
  const [pixels, colours] = [data.section(pixelSize, 'pixels'), data.section(paletteSize, 'palette')];
  const packetSize = version === 2 ? PACKET_SIZE : 0;
  const isIndexed = depth <= 8;
  if (isIndexed) colours.skip(packetSize, 'upload packet');
  const palette = isIndexed ? readPalette(colours, depth, raster) : undefined;
  const isSwizzled = isIndexed && (version === 2 || (version === 1 && depth === 8));
  const [leastWidth, leastHeight] = isSwizzled || version === 2 ? leastSize : [1, 1];

  const readLevel = (index: number): Level => {
    const [width, height] = [mipSize(fullWidth, index), mipSize(fullHeight, index)];
    const [storedWidth, storedHeight] = [Math.max(width, leastWidth), Math.max(height, leastHeight)];
    pixels.skip(packetSize, 'upload packet');
    const stored = pixels.bytes(Math.ceil((storedWidth * storedHeight * depth) / 8), `level ${index}`);
    pixels.skip(Math.min(pixels.remaining, alignUp(stored.length, 16) - stored.length), 'padding');
    if (!palette) {
      return lazyLevel({ encoding: 'rgba', width, height }, () =>
        cropRows(toColours(stored, depth / 8, raster), storedWidth * 4, width * 4, height),
      );
    }
    return lazyLevel({ encoding: 'indexed', width, height, palette }, () => {
      const elements = unpackIndices(stored, depth, storedWidth * storedHeight, 1, 0, 'low');
      return isSwizzled ? unswizzle(elements, storedWidth, width, height) : elements;
    });
  };
  const levels = [readLevel(0)];
  const levelCount = raster & HAS_MIPS ? ((tex1 >> 2) & 7) + 1 : 1;
  pixels.attempt(`the smaller levels of ${names.name}`, () => {
    while (levels.length < levelCount) levels.push(readLevel(levels.length));
  });
  return { ...names, platform: 'PS2', depth: `${depth}-bit ${isIndexed ? 'indexed' : 'RGBA'}`, levels };
}
