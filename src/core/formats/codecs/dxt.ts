import type { Bytes } from '../../assets/address';
import type { DxtVariant, Level } from '../../assets/pictures';

/** Returns room for this many pixels, at the start of a buffer. */
export type Allocator = (pixels: number) => Int32Array<ArrayBuffer>;

const OPAQUE = 0xff000000 | 0;

export const dxtSize = (variant: DxtVariant, width: number, height: number): number =>
  Math.ceil(width / 4) * Math.ceil(height / 4) * (variant === 1 ? 8 : 16);

/**
 * For each pair of values of a channel, as four bytes: both, then the two between them. In the table's second half, for
 * blocks of three colours, the last two are the middle and zero.
 */
function mixTable(bits: number): Int32Array {
  const wide = (value: number): number => (value << (8 - bits)) | (value >> (2 * bits - 8));
  const mask = (1 << bits) - 1;
  return new Int32Array(2 << (2 * bits)).map((_, at) => {
    const [first, second] = [wide((at >> bits) & mask), wide(at & mask)];
    const between =
      at >> (2 * bits) ? (first + second) >> 1 : ((2 * first + second) / 3) | (((first + 2 * second) / 3) << 8);
    return first | (second << 8) | (between << 16);
  });
}

const [FIVE_BIT_MIXES, SIX_BIT_MIXES] = [mixTable(5), mixTable(6)];

/** The eight alphas of a DXT5 block, by its first two bytes. It is filled on first use. */
const DXT5_ALPHAS = new Uint8Array(8 << 16);

function fillDxt5Alphas(): void {
  for (let ends = 0; ends < 1 << 16; ends++) {
    const [first, second] = [ends & 255, ends >> 8];
    const steps = first > second ? 7 : 5;
    DXT5_ALPHAS.set([first, second, 0, 0, 0, 0, 0, 255], ends * 8);
    for (let step = 1; step < steps; step++)
      DXT5_ALPHAS[ends * 8 + step + 1] = ((steps - step) * first + step * second) / steps;
  }
}

/** The four colours of a block. It has a buffer of its own, so that V8 compiles its address into the loops. */
const COLOURS = new Int32Array(new ArrayBuffer(16));

/** `hasThree` is 0 or -1. */
function fillColours(ends: number, hasThree: number, alpha: number, lastAlpha: number): void {
  const reds = FIVE_BIT_MIXES[(hasThree & 0x400) | ((ends >> 6) & 0x3e0) | (ends >>> 27)];
  const greens = SIX_BIT_MIXES[(hasThree & 0x1000) | ((ends << 1) & 0xfc0) | ((ends >> 21) & 63)];
  const blues = FIVE_BIT_MIXES[(hasThree & 0x400) | ((ends << 5) & 0x3e0) | ((ends >> 16) & 31)];
  const evens = (reds & 0xff00ff) | ((greens & 0xff00ff) << 8);
  const odds = ((reds >> 8) & 0xff00ff) | (greens & ~0xff00ff);
  COLOURS[0] = (evens & 0xffff) | ((blues & 0xff) << 16) | alpha;
  COLOURS[1] = (odds & 0xffff) | ((blues & 0xff00) << 8) | alpha;
  COLOURS[2] = (evens >>> 16) | (blues & 0xff0000) | alpha;
  COLOURS[3] = (odds >>> 16) | ((blues >>> 24) << 16) | lastAlpha;
}

const colourOf = (picks: number): number => COLOURS[picks & 3];
const topByte = (word: number): number => word & OPAQUE;
const dxt5Alpha = (eight: number, picks: number): number => DXT5_ALPHAS[eight | (picks & 7)] << 24;
const nibblesToBytes = (nibbles: number): number => Math.imul(nibbles & 0x0f0f0f0f, 17);

function writeRow(pixels: Int32Array, to: number, picks: number): void {
  pixels[to] = COLOURS[picks & 3];
  pixels[to | 1] = COLOURS[(picks >> 2) & 3];
  pixels[to | 2] = COLOURS[(picks >> 4) & 3];
  pixels[to | 3] = COLOURS[(picks >> 6) & 3];
}

/** Decodes one row of blocks, whose first pixel is `top`. */
type StripDecoder = (blocks: Int32Array, pixels: Int32Array, top: number, stride: number, clear: number) => void;

const decodeDxt1: StripDecoder = (blocks, pixels, top, stride, clear) => {
  for (let at = top >> 3, to = top, end = top + stride; to < end; to += 4, at += 2) {
    const ends = blocks[at];
    const picks = blocks[at | 1];
    const hasThree = ~(((ends >>> 16) - (ends & 0xffff)) >> 31);
    fillColours(ends, hasThree, OPAQUE, clear | (~hasThree << 24));
    writeRow(pixels, to, picks);
    writeRow(pixels, (to + stride) | 0, picks >> 8);
    writeRow(pixels, (to + (stride << 1)) | 0, picks >> 16);
    writeRow(pixels, (to + stride + (stride << 1)) | 0, picks >> 24);
  }
};

// The next two functions write each pixel out by hand, because V8 will not inline a row function four times.
const decodeDxt3: StripDecoder = (blocks, pixels, top, stride) => {
  for (let at = top >> 2, left = top, end = top + stride; left < end; left += 4, at += 4) {
    const upper = blocks[at];
    const lower = blocks[at | 1];
    const upperEvens = nibblesToBytes(upper);
    const upperOdds = nibblesToBytes(upper >> 4);
    const lowerEvens = nibblesToBytes(lower);
    const lowerOdds = nibblesToBytes(lower >> 4);
    const picks = blocks[at | 3];
    fillColours(blocks[at | 2], 0, 0, 0);
    let to = left;
    pixels[to] = colourOf(picks) | topByte(upperEvens << 24);
    pixels[to | 1] = colourOf(picks >> 2) | topByte(upperOdds << 24);
    pixels[to | 2] = colourOf(picks >> 4) | topByte(upperEvens << 16);
    pixels[to | 3] = colourOf(picks >> 6) | topByte(upperOdds << 16);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 8) | topByte(upperEvens << 8);
    pixels[to | 1] = colourOf(picks >> 10) | topByte(upperOdds << 8);
    pixels[to | 2] = colourOf(picks >> 12) | topByte(upperEvens);
    pixels[to | 3] = colourOf(picks >> 14) | topByte(upperOdds);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 16) | topByte(lowerEvens << 24);
    pixels[to | 1] = colourOf(picks >> 18) | topByte(lowerOdds << 24);
    pixels[to | 2] = colourOf(picks >> 20) | topByte(lowerEvens << 16);
    pixels[to | 3] = colourOf(picks >> 22) | topByte(lowerOdds << 16);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 24) | topByte(lowerEvens << 8);
    pixels[to | 1] = colourOf(picks >> 26) | topByte(lowerOdds << 8);
    pixels[to | 2] = colourOf(picks >> 28) | topByte(lowerEvens);
    pixels[to | 3] = colourOf(picks >> 30) | topByte(lowerOdds);
  }
};

const decodeDxt5: StripDecoder = (blocks, pixels, top, stride) => {
  for (let at = top >> 2, left = top, end = top + stride; left < end; left += 4, at += 4) {
    const eight = (blocks[at] & 0xffff) << 3;
    const upper = (blocks[at] >>> 16) | (blocks[at | 1] << 16);
    const lower = blocks[at | 1] >> 8;
    const picks = blocks[at | 3];
    fillColours(blocks[at | 2], 0, 0, 0);
    let to = left;
    pixels[to] = colourOf(picks) | dxt5Alpha(eight, upper);
    pixels[to | 1] = colourOf(picks >> 2) | dxt5Alpha(eight, upper >> 3);
    pixels[to | 2] = colourOf(picks >> 4) | dxt5Alpha(eight, upper >> 6);
    pixels[to | 3] = colourOf(picks >> 6) | dxt5Alpha(eight, upper >> 9);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 8) | dxt5Alpha(eight, upper >> 12);
    pixels[to | 1] = colourOf(picks >> 10) | dxt5Alpha(eight, upper >> 15);
    pixels[to | 2] = colourOf(picks >> 12) | dxt5Alpha(eight, upper >> 18);
    pixels[to | 3] = colourOf(picks >> 14) | dxt5Alpha(eight, upper >> 21);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 16) | dxt5Alpha(eight, lower);
    pixels[to | 1] = colourOf(picks >> 18) | dxt5Alpha(eight, lower >> 3);
    pixels[to | 2] = colourOf(picks >> 20) | dxt5Alpha(eight, lower >> 6);
    pixels[to | 3] = colourOf(picks >> 22) | dxt5Alpha(eight, lower >> 9);
    to = (to + stride) | 0;
    pixels[to] = colourOf(picks >> 24) | dxt5Alpha(eight, lower >> 12);
    pixels[to | 1] = colourOf(picks >> 26) | dxt5Alpha(eight, lower >> 15);
    pixels[to | 2] = colourOf(picks >> 28) | dxt5Alpha(eight, lower >> 18);
    pixels[to | 3] = colourOf(picks >> 30) | dxt5Alpha(eight, lower >> 21);
  }
};

const DECODERS = { 1: decodeDxt1, 3: decodeDxt3, 5: decodeDxt5 };

/** Decodes to RGBA. `data` must start on a multiple of four bytes, as a copy does. */
export function decodeDxt(
  { data, width, height, variant, isOpaque }: Extract<Level, { encoding: 'dxt' }>,
  allocate: Allocator,
): Bytes {
  const stride = (width + 3) & ~3;
  const pixels = allocate(stride * ((height + 3) & ~3));
  const blocks = new Int32Array(data.buffer, data.byteOffset, data.length >> 2);
  if (variant === 5 && DXT5_ALPHAS[7] === 0) fillDxt5Alphas();
  for (let top = 0; top < pixels.length; top += stride * 4)
    DECODERS[variant](blocks, pixels, top, stride, isOpaque ? OPAQUE : 0);
  if (stride > width) for (let y = 1; y < height; y++) pixels.copyWithin(y * width, y * stride, y * stride + width);
  return new Uint8Array(pixels.buffer, 0, width * height * 4);
}
