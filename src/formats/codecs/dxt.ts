import type { Bytes } from '../../assets/address';
import type { DxtVariant, Level } from '../../assets/pictures';

const OPAQUE = 0xff000000 | 0;

export const dxtSize = (variant: DxtVariant, width: number, height: number): number =>
  Math.ceil(width / 4) * Math.ceil(height / 4) * (variant === 1 ? 8 : 16);

/** Red, green and blue ten bits apart, so that two colours can be mixed in one sum. */
function spread565(colour: number): number {
  const red = colour >> 11;
  const green = (colour >> 5) & 63;
  const blue = colour & 31;
  return (red << 3) | (red >> 2) | (((green << 2) | (green >> 4)) << 10) | (((blue << 3) | (blue >> 2)) << 20);
}

const pack = (spread: number): number => (spread & 255) | ((spread >> 2) & 0xff00) | ((spread >> 4) & 0xff0000);

/** 683 / 2048 divides by 3 exactly, up to 765. */
const packThird = (sum: number): number =>
  (((sum & 1023) * 683) >> 11) | (((((sum >> 10) & 1023) * 683) >> 11) << 8) | ((((sum >> 20) * 683) >> 11) << 16);

function fillColours(ends: number, allowsClear: boolean, alpha: number, clear: number, colours: Int32Array): void {
  const first = spread565(ends & 0xffff);
  const second = spread565(ends >>> 16);
  const hasFour = !allowsClear || (ends & 0xffff) > ends >>> 16;
  colours[0] = pack(first) | alpha;
  colours[1] = pack(second) | alpha;
  colours[2] = (hasFour ? packThird(2 * first + second) : pack((first + second) >> 1)) | alpha;
  colours[3] = hasFour ? packThird(first + 2 * second) | alpha : clear;
}

function fillAlphas(first: number, second: number, alphas: Int32Array): void {
  alphas[0] = first << 24;
  alphas[1] = second << 24;
  if (first > second) {
    for (let step = 1; step < 7; step++) alphas[step + 1] = (((7 - step) * first + step * second) / 7) << 24;
  } else {
    for (let step = 1; step < 5; step++) alphas[step + 1] = (((5 - step) * first + step * second) / 5) << 24;
    alphas[6] = 0;
    alphas[7] = OPAQUE;
  }
}

function decodeDxt1(blocks: Int32Array, pixels: Int32Array, stride: number, clear: number): void {
  const colours = new Int32Array(4);
  for (let at = 0, top = 0; top < pixels.length; top += stride * 4) {
    for (let corner = top; corner < top + stride; corner += 4, at += 2) {
      fillColours(blocks[at], true, OPAQUE, clear, colours);
      for (let row = 0, to = corner, picks = blocks[at + 1]; row < 4; row++, to += stride, picks >>= 8) {
        pixels[to] = colours[picks & 3];
        pixels[to + 1] = colours[(picks >> 2) & 3];
        pixels[to + 2] = colours[(picks >> 4) & 3];
        pixels[to + 3] = colours[(picks >> 6) & 3];
      }
    }
  }
}

const DXT3_ALPHAS = Int32Array.from({ length: 16 }, (_, nibble) => (nibble * 17) << 24);

/** DXT3 picks each alpha from a fixed table with 4 bits, and DXT5 from the block's own with 3. */
function decodeWithAlpha(blocks: Int32Array, pixels: Int32Array, stride: number, bits: 3 | 4): void {
  const colours = new Int32Array(4);
  const alphas = DXT3_ALPHAS.slice();
  const mask = (1 << bits) - 1;
  for (let at = 0, top = 0; top < pixels.length; top += stride * 4) {
    for (let corner = top; corner < top + stride; corner += 4, at += 4) {
      let upper = blocks[at];
      let lower = blocks[at + 1];
      if (bits === 3) {
        fillAlphas(upper & 255, (upper >> 8) & 255, alphas);
        upper = (upper >>> 16) | (lower << 16);
        lower >>>= 8;
      }
      fillColours(blocks[at + 2], false, 0, 0, colours);
      for (let row = 0, to = corner, picks = blocks[at + 3]; row < 4; row++, to += stride, picks >>= 8) {
        const levels = (row < 2 ? upper : lower) >> ((row & 1) * 4 * bits);
        pixels[to] = colours[picks & 3] | alphas[levels & mask];
        pixels[to + 1] = colours[(picks >> 2) & 3] | alphas[(levels >> bits) & mask];
        pixels[to + 2] = colours[(picks >> 4) & 3] | alphas[(levels >> (2 * bits)) & mask];
        pixels[to + 3] = colours[(picks >> 6) & 3] | alphas[(levels >> (3 * bits)) & mask];
      }
    }
  }
}

/** To RGBA. `data` must start on a multiple of four bytes, as a copy does. */
export function decodeDxt({ data, width, height, variant, isOpaque }: Extract<Level, { encoding: 'dxt' }>): Bytes {
  const stride = (width + 3) & ~3;
  const pixels = new Int32Array(stride * ((height + 3) & ~3));
  const blocks = new Int32Array(data.buffer, data.byteOffset, data.length >> 2);
  if (variant === 1) decodeDxt1(blocks, pixels, stride, isOpaque ? OPAQUE : 0);
  else decodeWithAlpha(blocks, pixels, stride, variant === 3 ? 4 : 3);
  if (stride > width) for (let y = 1; y < height; y++) pixels.copyWithin(y * width, y * stride, y * stride + width);
  return new Uint8Array(pixels.buffer, 0, width * height * 4);
}
