import { type Level, mipSize, type Pictures } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import type { Reader } from '../binary/reader';
import { LAYOUTS } from '../codecs/colour-layouts';
import { type Format, whole } from '../format';
import { pictureFile, pictureFileFormat } from './picture-file';
import { DXT_BY_CODE, depthText, levelOf, levelSize, type PixelFormat } from './raster';

const FLAG = { alpha: 3, code: 4, palette: 0x20, grey: 0x20000 };
const [CUBE_MAP, VOLUME, HAS_DEPTH] = [0x200, 0x200000, 0x800000];
const MOST_LEVELS = 15;

/** The typeless, linear and sRGB forms of a format store the same bytes. */
const DXGI_FORMATS: [numbers: number[], format: PixelFormat][] = [
  [[27, 28, 29], { layout: LAYOUTS.rgba }],
  [[70, 71, 72], { variant: 1 }],
  [[73, 74, 75], { variant: 3 }],
  [[76, 77, 78], { variant: 5 }],
  [[85], { layout: LAYOUTS.rgb565 }],
  [[86], { layout: LAYOUTS.argb1555 }],
  [[87, 90, 91], { layout: LAYOUTS.bgra }],
  [[88, 92, 93], { layout: LAYOUTS.bgrx }],
  [[115], { layout: LAYOUTS.argb4444 }],
];

const warnOfMore = (reader: Reader, what: string): void =>
  reader.warn({ kind: 'unsupported', message: `it is ${what}, of which only the first picture is read.` });

function readDx10Header(reader: Reader): PixelFormat {
  const number = reader.u32('DXGI format');
  reader.skip(8, 'dimension and flags');
  if (reader.u32('array size') > 1) warnOfMore(reader, 'an array');
  reader.u32('alpha mode');
  const format = DXGI_FORMATS.find(([numbers]) => numbers.includes(number))?.[1];
  if (!format) throw reader.unsupported(`a DDS in DXGI format ${number}. Save it as BC1, BC2, BC3 or 8-bit RGBA.`);
  return format;
}

function readPixelFormat(reader: Reader): PixelFormat {
  reader.u32('pixel format size');
  const flags = reader.u32('pixel format flags');
  const code = reader.name(4, 'four-letter code');
  const bits = reader.u32('bits a pixel');
  const [red, green, blue, alpha] = reader.u32s(4, 'channel masks');
  reader.u32('capabilities');
  const shape = reader.u32('cube map and volume flags');
  reader.skip(12, 'unused');
  if (shape & (CUBE_MAP | VOLUME)) warnOfMore(reader, shape & VOLUME ? 'a volume' : 'a cube map');
  if (flags & FLAG.code) {
    if (code === 'DX10') return readDx10Header(reader);
    const variant = DXT_BY_CODE[code];
    if (!variant) throw reader.unsupported(`a DDS in the pixel format ${JSON.stringify(code)}.`);
    return { variant };
  }
  if (![8, 16, 24, 32].includes(bits)) throw reader.unsupported(`a DDS of ${bits} bits a pixel.`);
  if (flags & FLAG.palette) return { palette: reader.copy(1024, 'palette') };
  const colour = flags & FLAG.grey ? ([red, red, red] as const) : ([red, green, blue] as const);
  return { layout: { label: `${bits}-bit`, bytes: bits / 8, masks: [...colour, flags & FLAG.alpha ? alpha : 0] } };
}

function readDds(reader: Reader, name: string): Pictures {
  reader.skip(8, 'signature and header size');
  const flags = reader.u32('flags');
  const height = reader.u32('height');
  const width = reader.u32('width');
  reader.u32('pitch');
  const slices = reader.u32('depth');
  // A volume's smaller levels come after all the slices of its first.
  const levelCount = Math.min(flags & HAS_DEPTH && slices > 1 ? 1 : MOST_LEVELS, reader.u32('level count'));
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
  ...pictureFileFormat('dds'),
  hasSignature: ({ word }) => word(0) === 0x20534444,
  read: whole(readDds),
};
