import type { Bytes } from '../../../assets/address';
import { type DxtVariant, type Level, mipSize, type Picture } from '../../../assets/pictures';
import { hex } from '../../../assets/problem';
import { checkPictureSize } from '../../binary/limits';
import { latin1, type Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { type ColourLayout, LAYOUTS, unpackColours } from '../../codecs/colour-layouts';
import { DXT_BY_CODE, depthText, levelOf, levelSize, type PixelFormat } from '../../common/raster';

const [PALETTE_256, PALETTE_16] = [0x2000, 0x4000];
const RGB_565 = 0x200;
const RASTER_LAYOUTS: Partial<Record<number, ColourLayout>> = {
  1: LAYOUTS.argb1555,
  2: LAYOUTS.rgb565,
  3: LAYOUTS.argb4444,
  4: LAYOUTS.grey,
  5: LAYOUTS.bgra,
  6: LAYOUTS.bgrx,
  10: LAYOUTS.rgb555,
};
/** The D3DFORMATs that say more than the raster format word can. */
const D3D9_LAYOUTS: Partial<Record<number, ColourLayout>> = {
  20: LAYOUTS.bgr,
  21: LAYOUTS.bgra,
  22: LAYOUTS.bgrx,
  23: LAYOUTS.rgb565,
  24: LAYOUTS.rgb555,
  25: LAYOUTS.argb1555,
  26: LAYOUTS.argb4444,
  32: LAYOUTS.rgba,
  50: LAYOUTS.grey,
  51: LAYOUTS.greyAlpha,
};
const XBOX_DXT: Partial<Record<number, DxtVariant>> = { 12: 1, 13: 1, 14: 3, 15: 5 };

interface Header extends Pick<Picture, 'name' | 'mask' | 'sampler'> {
  raster: number;
  alphaOrFormat: number;
  width: number;
  height: number;
  levelCount: number;
  compression: number;
}

/** The Xbox, Direct3D 8 and Direct3D 9 share this layout, but two of its fields mean different things. */
function readHeader(reader: Reader): Header {
  const names = { sampler: reader.u32('sampler'), name: reader.name(32, 'name'), mask: reader.name(32, 'mask') };
  const formats = { raster: reader.u32('raster format'), alphaOrFormat: reader.u32('alpha or Direct3D format') };
  const size = { width: reader.u16('width'), height: reader.u16('height') };
  checkPictureSize(size.width, size.height);
  reader.u8('depth');
  const levelCount = Math.max(1, reader.u8('level count'));
  reader.u8('raster type');
  return { ...names, ...formats, ...size, levelCount, compression: reader.u8('compression or flags') };
}

function readPixelFormat(
  reader: Reader,
  { name, raster }: Header,
  variant: DxtVariant | undefined,
  paletteLayout: ColourLayout,
  known?: ColourLayout,
): PixelFormat {
  if (variant) return { variant, isOpaque: (raster & 0xf00) === RGB_565 };
  const layout = known ?? RASTER_LAYOUTS[(raster >> 8) & 15];
  if (raster & (PALETTE_256 | PALETTE_16)) {
    const stored = reader.bytes(raster & PALETTE_256 ? 1024 : 128, 'palette');
    const [red, green, blue, alpha] = paletteLayout.masks;
    const palette = unpackColours(stored, {
      ...paletteLayout,
      masks: [red, green, blue, layout === LAYOUTS.bgrx ? 0 : alpha],
    });
    return { palette: raster & PALETTE_256 ? palette : palette.slice(0, 64) };
  }
  if (!layout) throw reader.unsupported(`${name} has the raster format ${hex(raster)}.`);
  return { layout };
}

export function readDirect3dTexture(reader: Reader, version: 8 | 9): Picture {
  const header = readHeader(reader);
  const { name, mask, sampler, alphaOrFormat, compression } = header;
  const code = version === 8 ? `DXT${compression}` : latin1(new Writer().u32(alphaOrFormat).finish());
  const variant = DXT_BY_CODE[code];
  if (version === 9 && !variant && alphaOrFormat > 0xffff)
    throw reader.unsupported(`${name} has the compression ${JSON.stringify(code)}.`);
  const format = readPixelFormat(
    reader,
    header,
    variant,
    LAYOUTS.rgba,
    version === 9 ? D3D9_LAYOUTS[alphaOrFormat] : undefined,
  );

  const levels: Level[] = [];
  for (let index = 0; index < header.levelCount; index++) {
    const [width, height] = [mipSize(header.width, index), mipSize(header.height, index)];
    const stored = reader.bytes(reader.u32('level size'), `level ${index}`);
    const size = levelSize(format, width, height);
    if (index === 0 && stored.length < size)
      throw reader.damaged(`${name} has ${stored.length} bytes of pixels, but needs ${size}.`);
    // The smallest DXT levels may be empty.
    if (stored.length >= size && levels.length === index)
      levels.push(levelOf(format, width, height, () => stored.subarray(0, size)));
  }
  return { name, mask, sampler, platform: `Direct3D ${version}`, depth: depthText(format), levels };
}

/** The bits of x and y interleave, x lowest, until the shorter side runs out. */
function fromMortonOrder(stored: Bytes, width: number, height: number): Bytes {
  let [maskX, maskY] = [0, 0];
  for (let side = 1, bit = 0; side < Math.max(width, height); side *= 2) {
    if (side < width) maskX |= 1 << bit++;
    if (side < height) maskY |= 1 << bit++;
  }
  const size = stored.length / (width * height);
  const rows = new Uint8Array(stored.length);
  for (let y = 0, spreadY = 0, to = 0; y < height; y++, spreadY = (spreadY - maskY) & maskY) {
    for (let x = 0, spreadX = 0; x < width; x++, spreadX = (spreadX - maskX) & maskX) {
      for (let byte = 0; byte < size; byte++) rows[to++] = stored[(spreadX | spreadY) * size + byte];
    }
  }
  return rows;
}

export function readXboxTexture(reader: Reader): Picture {
  const header = readHeader(reader);
  const { name, mask, sampler, compression } = header;
  const variant = XBOX_DXT[compression];
  if (compression !== 0 && !variant) throw reader.unsupported(`${name} has the Xbox compression ${hex(compression)}.`);
  reader.u32('data size');
  const format = readPixelFormat(reader, header, variant, LAYOUTS.bgra);
  const levels = reader.list(header.levelCount, (index) => {
    const [width, height] = [mipSize(header.width, index), mipSize(header.height, index)];
    const stored = reader.bytes(levelSize(format, width, height), `level ${index}`);
    return levelOf(format, width, height, () => (variant ? stored : fromMortonOrder(stored, width, height)));
  });
  reader.skipRest('padding');
  return { name, mask, sampler, platform: 'Xbox', depth: depthText(format), levels };
}
