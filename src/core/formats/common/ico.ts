import type { Bytes } from '../../assets/address';
import type { Level, Picture } from '../../assets/pictures';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { concat } from '../binary/writer';
import { alphaKind, toRgba } from '../codecs/pixels';
import { type Format, whole } from '../format';
import { readBitmap, readIconMask } from './bmp';
import type { Raster } from './picture-file';
import { PNG_SIGNATURE, readPng } from './png';

/** Gives each colour under the mask a transparent copy in the palette, if the palette has room. */
function withClearEntries(level: Level, mask: Bytes): Level | undefined {
  if (level.encoding !== 'indexed') return undefined;
  const { data, palette } = level;
  const masked = [...new Set(data.filter((_, at) => mask[at]))];
  const first = data.reduce((highest, index) => Math.max(highest, index), 0) + 1;
  if (first + masked.length > 256 || first * 4 > palette.length) return undefined;
  const twins = masked.map((index) => palette.slice(index * 4, index * 4 + 4).fill(0, 3));
  return {
    ...level,
    data: data.map((index, at) => (mask[at] ? first + masked.indexOf(index) : index)),
    palette: concat([palette.subarray(0, first * 4), ...twins]),
  };
}

function withClearPixels(stored: Level, mask: Bytes): Level {
  const level = toRgba(stored);
  for (const [at, isClear] of mask.entries()) if (isClear) level.data[at * 4 + 3] = 0;
  return level;
}

function readMaskedBitmap(reader: Reader): Raster {
  const raster = readBitmap(reader);
  const [level] = raster.levels;
  const mask = reader.remaining > 0 ? readIconMask(reader, level.width, level.height) : undefined;
  if (!mask?.includes(1) || alphaKind(level) !== 'opaque') return raster;
  return { ...raster, levels: [withClearEntries(level, mask) ?? withClearPixels(level, mask)] };
}

export const ico: Format = {
  id: 'ico',
  label: 'Icon',
  kind: 'picture',
  names: /\.ico$/i,
  hasWeakSignature: true,
  hasSignature: ({ word }) =>
    word(0) === 0x10000 && (word(4) & 0xffff) > 0 && word(18) >= 6 + (word(4) & 0xffff) * 16 && word(18) < 1 << 24,
  read: whole((reader) => {
    reader.u32('signature');
    const places = reader.list(reader.u16('picture count'), () => {
      reader.skip(8, 'size and depth');
      return { size: reader.u32('data size'), offset: reader.u32('data offset') };
    });
    const pictures: Picture[] = [];
    let pixels = 0;
    for (const [index, { size, offset }] of places.entries()) {
      reader.attempt(`picture ${index}`, () => {
        const image = reader.seek(offset, 'it').section(size, `picture ${index}`);
        const raster = image.peekU32() === PNG_SIGNATURE ? readPng(image) : readMaskedBitmap(image);
        const [{ width, height }] = raster.levels;
        pixels += width * height;
        pictures.push({ name: `${width}x${height} ${raster.depth}`, platform: 'Image file', ...raster });
      });
      checkLimit('picture pixels', pixels);
    }
    return { kind: 'pictures', pictures, isDictionary: places.length > 1 };
  }),
};
