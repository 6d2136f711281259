import type { Picture } from '../../assets/pictures';
import { toProblem } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { alphaKind, toRgba } from '../codecs/pixels';
import type { Format } from '../format';
import { readBitmap, readIconMask } from './bmp';
import type { Raster } from './picture-file';
import { PNG_SIGNATURE, readPng } from './png';

function readMaskedBitmap(reader: Reader): Raster {
  const { depth, levels } = readBitmap(reader);
  const level = toRgba(levels[0]);
  const mask = reader.remaining > 0 ? readIconMask(reader, level.width, level.height) : [];
  if (alphaKind(level) === 'opaque')
    for (const [at, isClear] of mask.entries()) level.data[at * 4 + 3] = isClear ? 0 : 255;
  return { depth, levels: [level] };
}

export const ico: Format = {
  id: 'ico',
  label: 'Icon',
  kind: 'picture',
  names: /\.ico$/i,
  hasSignature: ({ word }) =>
    word(0) === 0x10000 && (word(4) & 0xffff) > 0 && word(18) >= 6 + (word(4) & 0xffff) * 16 && word(18) < 1 << 24,
  async read(file) {
    const reader = await file.reader();
    reader.u32('signature');
    const places = reader.list(reader.u16('picture count'), () => {
      reader.skip(8, 'size and depth');
      return { size: reader.u32('data size'), offset: reader.u32('data offset') };
    });
    const pictures: Picture[] = [];
    let pixels = 0;
    for (const [index, { size, offset }] of places.entries()) {
      try {
        const image = reader.seek(offset, 'it').section(size, `picture ${index}`);
        const raster = image.peekU32() === PNG_SIGNATURE ? await readPng(image) : readMaskedBitmap(image);
        const [{ width, height }] = raster.levels;
        pixels += width * height;
        pictures.push({ name: `${width}x${height} ${raster.depth}`, platform: 'Image file', ...raster });
      } catch (error) {
        const problem = toProblem(error);
        reader.warn({ ...problem, message: `picture ${index}: ${problem.message}` });
      }
      checkLimit('picture pixels', pixels);
    }
    return [{ kind: 'pictures', pictures, isDictionary: places.length > 1 }];
  },
};
