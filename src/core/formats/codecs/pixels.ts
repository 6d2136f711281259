import type { Bytes } from '../../assets/address';
import type { AlphaKind, Level, RgbaLevel } from '../../assets/pictures';
import { bytesOf } from '../binary/writer';
import { type Allocator, decodeDxt } from './dxt';

/** A view of RGBA bytes with one word for each pixel. */
export const wordsOf = (bytes: Bytes): Uint32Array<ArrayBuffer> =>
  new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);

const SCRATCH_PIXELS = 1 << 20;
let scratch: Int32Array<ArrayBuffer> | undefined;

const fresh: Allocator = (pixels) => new Int32Array(pixels);

/** For pixels that are used at once and not kept: getting new memory takes as long as decoding into it. */
export const borrowed: Allocator = (pixels) => {
  scratch ??= fresh(SCRATCH_PIXELS);
  return pixels > SCRATCH_PIXELS ? fresh(pixels) : scratch.subarray(0, pixels);
};

function lookUp(indices: Bytes, palette: Bytes, allocate: Allocator): Bytes {
  // An index past the palette's end reads as transparent black.
  const colours = new Int32Array(256);
  colours.set(wordsOf(palette));
  const pixels = allocate(indices.length);
  for (let at = 0; at < indices.length; at++) pixels[at] = colours[indices[at]];
  return bytesOf(pixels);
}

export const toRgba = (level: Level): RgbaLevel => unpack(level, fresh);

export function unpack(level: Level, allocate: Allocator): RgbaLevel {
  const { width, height } = level;
  if (level.encoding === 'rgba') return { encoding: 'rgba', width, height, data: level.data };
  const data = level.encoding === 'indexed' ? lookUp(level.data, level.palette, allocate) : decodeDxt(level, allocate);
  return { encoding: 'rgba', width, height, data };
}

/** This looks at the pixels, so a palette entry that nothing uses does not count. */
export function alphaKind(level: Level): AlphaKind {
  const { data } = unpack(level, borrowed);
  let kind: AlphaKind = 'opaque';
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] === 0) kind = 'cut-out';
    else if (data[at] !== 255) return 'blended';
  }
  return kind;
}

/** A copy of `rows` rows of `rowSize` bytes, without whatever pads them to `stride`. */
export function cropRows(stored: Bytes, stride: number, rowSize: number, rows: number): Bytes {
  if (stride === rowSize) return stored.slice(0, rowSize * rows);
  const cropped = new Uint8Array(rowSize * rows);
  for (let y = 0; y < rows; y++) cropped.set(stored.subarray(y * stride, y * stride + rowSize), y * rowSize);
  return cropped;
}

/** Averages each box of pixels. Colour is weighted by alpha, but survives where the whole box is clear. */
function shrink({ width, height, data }: RgbaLevel, newWidth: number, newHeight: number): RgbaLevel {
  const out = new Uint8Array(newWidth * newHeight * 4);
  for (let y = 0, to = 0; y < newHeight; y++) {
    const [top, bottom] = [Math.floor((y * height) / newHeight), Math.floor(((y + 1) * height) / newHeight)];
    for (let x = 0; x < newWidth; x++, to += 4) {
      const left = Math.floor((x * width) / newWidth);
      const right = Math.floor(((x + 1) * width) / newWidth);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let total = 0;
      for (let row = top; row < bottom; row++) {
        for (let at = (row * width + left) * 4, end = (row * width + right) * 4; at < end; at += 4) {
          const weight = data[at + 3] * 256 + 1;
          red += data[at] * weight;
          green += data[at + 1] * weight;
          blue += data[at + 2] * weight;
          alpha += data[at + 3];
          total += weight;
        }
      }
      out[to] = red / total + 0.5;
      out[to + 1] = green / total + 0.5;
      out[to + 2] = blue / total + 0.5;
      out[to + 3] = alpha / ((right - left) * (bottom - top)) + 0.5;
    }
  }
  return { encoding: 'rgba', width: newWidth, height: newHeight, data: out };
}

export function fitWithin(level: Level, size: number): RgbaLevel {
  const scale = size / Math.max(level.width, level.height);
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  return scale >= 1 ? toRgba(level) : shrink(unpack(level, borrowed), side(level.width), side(level.height));
}

/** `top`, then each half size down to one pixel, or until there are `most`. */
export function mipChain(top: RgbaLevel, most = Number.POSITIVE_INFINITY): RgbaLevel[] {
  const levels = [top];
  for (let last = top; levels.length < most && last.width * last.height > 1; levels.push(last)) {
    last = shrink(last, Math.max(1, last.width >> 1), Math.max(1, last.height >> 1));
  }
  return levels;
}
