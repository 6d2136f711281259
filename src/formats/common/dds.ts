import { type Level, mipSize, type Pictures } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { type Format, whole } from '../format';
import { pictureFile } from './picture-file';
import { DXT_BY_CODE, depthText, levelOf, levelSize, type PixelFormat } from './raster';

const FLAG = { alpha: 3, code: 4, palette: 0x20, grey: 0x20000 };
const MOST_LEVELS = 15;

function readPixelFormat(reader: Reader): PixelFormat {
  reader.u32('pixel format size');
  const flags = reader.u32('pixel format flags');
  const code = reader.name(4, 'four-letter code');
  const bits = reader.u32('bits a pixel');
  const [red, green, blue, alpha] = reader.u32s(4, 'channel masks');
  reader.skip(20, 'capabilities');
  const variant = DXT_BY_CODE[code];
  if (flags & FLAG.code && variant) return { variant };
  if (flags & FLAG.code || ![8, 16, 24, 32].includes(bits))
    throw reader.unsupported(`a DDS in the pixel format ${JSON.stringify(code)}, of ${bits} bits.`);
  if (flags & FLAG.palette) return { palette: reader.copy(1024, 'palette') };
  const colour = flags & FLAG.grey ? ([red, red, red] as const) : ([red, green, blue] as const);
  return { layout: { label: `${bits}-bit`, bytes: bits / 8, masks: [...colour, flags & FLAG.alpha ? alpha : 0] } };
}

function readDds(reader: Reader, name: string): Pictures {
  reader.skip(12, 'signature, header size and flags');
  const height = reader.u32('height');
  const width = reader.u32('width');
  reader.skip(8, 'pitch and depth');
  const levelCount = Math.min(MOST_LEVELS, reader.u32('level count'));
  reader.skip(44, 'reserved');
  checkPictureSize(width, height);
  const format = readPixelFormat(reader);
  const readLevel = (index: number): Level => {
    const size = [mipSize(width, index), mipSize(height, index)] as const;
    const stored = reader.bytes(levelSize(format, ...size), `level ${index}`);
    return levelOf(format, ...size, () => stored);
  };
  const levels = [readLevel(0)];
  reader.attempt('the smaller levels', () => {
    while (levels.length < levelCount) levels.push(readLevel(levels.length));
  });
  return pictureFile(name, { depth: depthText(format), levels });
}

export const dds: Format = {
  id: 'dds',
  label: 'DDS picture',
  kind: 'picture',
  names: /\.dds$/i,
  hasSignature: ({ word }) => word(0) === 0x20534444,
  read: whole(readDds),
};
