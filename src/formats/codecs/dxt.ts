import type { Bytes } from '../../assets/address';
import type { DxtVariant, Level } from '../../assets/pictures';

/** Gives room for so many pixels, at the start of a buffer. */
export type Allocator = (pixels: number) => Int32Array<ArrayBuffer>;

const OPAQUE = 0xff000000 | 0;

export const dxtSize = (variant: DxtVariant, width: number, height: number): number =>
  Math.ceil(width / 4) * Math.ceil(height / 4) * (variant === 1 ? 8 : 16);

/** For each pair of values of a channel: both, then the two between them. */
function mixTable(bits: number, shift: number): Int32Array {
  const wide = (value: number): number => (value << (8 - bits)) | (value >> (2 * bits - 8));
  return new Int32Array(4 << (2 * bits)).map((_, at) => {
    const [first, second] = [wide(at >> (2 + bits)), wide((at >> 2) & ((1 << bits) - 1))];
    return [first, second, (2 * first + second) / 3, (first + 2 * second) / 3][at & 3] << shift;
  });
}

const [REDS, GREENS, BLUES] = [mixTable(5, 0), mixTable(6, 8), mixTable(5, 16)];

/** The eight alphas of a DXT5 block, by its first two bytes. */
let dxt5Alphas: Uint8Array | undefined;

function makeDxt5Alphas(): Uint8Array {
  const table = new Uint8Array(8 << 16);
  for (let ends = 0; ends < 1 << 16; ends++) {
    const [first, second] = [ends & 255, ends >> 8];
    const steps = first > second ? 7 : 5;
    table.set([first, second, 0, 0, 0, 0, 0, 255], ends * 8);
    for (let step = 1; step < steps; step++)
      table[ends * 8 + step + 1] = ((steps - step) * first + step * second) / steps;
  }
  return table;
}

/** On a buffer of its own, V8 compiles its address into the loops. */
const COLOURS = new Int32Array(new ArrayBuffer(16));

function fillColours(ends: number, alpha: number): void {
  const red = ((ends >> 4) & 0xf80) | ((ends >>> 25) & 0x7c);
  const green = ((ends << 3) & 0x3f00) | ((ends >> 19) & 0xfc);
  const blue = ((ends << 7) & 0xf80) | ((ends >> 14) & 0x7c);
  COLOURS[0] = REDS[red] | GREENS[green] | BLUES[blue] | alpha;
  COLOURS[1] = REDS[red | 1] | GREENS[green | 1] | BLUES[blue | 1] | alpha;
  COLOURS[2] = REDS[red | 2] | GREENS[green | 2] | BLUES[blue | 2] | alpha;
  COLOURS[3] = REDS[red | 3] | GREENS[green | 3] | BLUES[blue | 3] | alpha;
}

/** Four pixels. `alphas` holds a byte for each, the first lowest. */
function writeRow(pixels: Int32Array, to: number, picks: number, alphas: number): void {
  pixels[to | 3] = COLOURS[(picks >> 6) & 3] | (alphas & OPAQUE);
  pixels[to | 2] = COLOURS[(picks >> 4) & 3] | ((alphas << 8) & OPAQUE);
  pixels[to | 1] = COLOURS[(picks >> 2) & 3] | ((alphas << 16) & OPAQUE);
  pixels[to] = COLOURS[picks & 3] | (alphas << 24);
}

/** Four alphas of 4 bits, as bytes. */
const DXT3_ROWS = new Int32Array(256).map((_, pair) => ((pair & 15) | ((pair >> 4) << 8)) * 17);
const dxt3Row = (nibbles: number): number => DXT3_ROWS[nibbles & 255] | (DXT3_ROWS[(nibbles >> 8) & 255] << 16);

const dxt5Row = (table: Uint8Array, eight: number, picks: number): number =>
  table[eight | (picks & 7)] |
  (table[eight | ((picks >> 3) & 7)] << 8) |
  (table[eight | ((picks >> 6) & 7)] << 16) |
  (table[eight | ((picks >> 9) & 7)] << 24);

function decodeDxt1(blocks: Int32Array, pixels: Int32Array, stride: number, clear: number): void {
  for (let at = 0, top = 0; top < pixels.length; top += stride * 4) {
    for (let to = top, end = top + stride; to < end; to += 4, at += 2) {
      const ends = blocks[at];
      const picks = blocks[at | 1];
      fillColours(ends, OPAQUE);
      const hasFour = ((ends >>> 16) - (ends & 0xffff)) >> 31;
      const half = (COLOURS[0] & COLOURS[1]) + (((COLOURS[0] ^ COLOURS[1]) & 0xfefefe) >> 1);
      COLOURS[2] = (COLOURS[2] & hasFour) | (half & ~hasFour);
      COLOURS[3] = (COLOURS[3] & hasFour) | (clear & ~hasFour);
      writeRow(pixels, to, picks, 0);
      writeRow(pixels, (to + stride) | 0, picks >> 8, 0);
      writeRow(pixels, (to + (stride << 1)) | 0, picks >> 16, 0);
      writeRow(pixels, (to + stride + (stride << 1)) | 0, picks >> 24, 0);
    }
  }
}

function decodeDxt3(blocks: Int32Array, pixels: Int32Array, stride: number): void {
  for (let at = 0, top = 0; top < pixels.length; top += stride * 4) {
    for (let to = top, end = top + stride; to < end; to += 4, at += 4) {
      const upper = blocks[at];
      const lower = blocks[at | 1];
      const picks = blocks[at | 3];
      fillColours(blocks[at | 2], 0);
      writeRow(pixels, to, picks, dxt3Row(upper));
      writeRow(pixels, (to + stride) | 0, picks >> 8, dxt3Row(upper >> 16));
      writeRow(pixels, (to + (stride << 1)) | 0, picks >> 16, dxt3Row(lower));
      writeRow(pixels, (to + stride + (stride << 1)) | 0, picks >> 24, dxt3Row(lower >> 16));
    }
  }
}

function decodeDxt5(blocks: Int32Array, pixels: Int32Array, stride: number, table: Uint8Array): void {
  for (let at = 0, top = 0; top < pixels.length; top += stride * 4) {
    for (let to = top, end = top + stride; to < end; to += 4, at += 4) {
      const eight = (blocks[at] & 0xffff) << 3;
      const upper = (blocks[at] >>> 16) | (blocks[at | 1] << 16);
      const lower = blocks[at | 1] >> 8;
      const picks = blocks[at | 3];
      fillColours(blocks[at | 2], 0);
      writeRow(pixels, to, picks, dxt5Row(table, eight, upper));
      writeRow(pixels, (to + stride) | 0, picks >> 8, dxt5Row(table, eight, upper >> 12));
      writeRow(pixels, (to + (stride << 1)) | 0, picks >> 16, dxt5Row(table, eight, lower));
      writeRow(pixels, (to + stride + (stride << 1)) | 0, picks >> 24, dxt5Row(table, eight, lower >> 12));
    }
  }
}

/** To RGBA. `data` must start on a multiple of four bytes, as a copy does. */
export function decodeDxt(
  { data, width, height, variant, isOpaque }: Extract<Level, { encoding: 'dxt' }>,
  allocate: Allocator,
): Bytes {
  const stride = (width + 3) & ~3;
  const pixels = allocate(stride * ((height + 3) & ~3));
  const blocks = new Int32Array(data.buffer, data.byteOffset, data.length >> 2);
  if (variant === 1) decodeDxt1(blocks, pixels, stride, isOpaque ? OPAQUE : 0);
  else if (variant === 3) decodeDxt3(blocks, pixels, stride);
  else decodeDxt5(blocks, pixels, stride, (dxt5Alphas ??= makeDxt5Alphas()));
  if (stride > width) for (let y = 1; y < height; y++) pixels.copyWithin(y * width, y * stride, y * stride + width);
  return new Uint8Array(pixels.buffer, 0, width * height * 4);
}
