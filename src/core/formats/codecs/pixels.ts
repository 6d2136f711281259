import type { Bytes } from '../../assets/address';
import { type AlphaKind, type Area, type Level, levelByRows, type RgbaLevel, rowReaders } from '../../assets/pictures';
import { bytesOf } from '../binary/writer';
import { type Allocator, decodeDxt, dxtSize } from './dxt';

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

const colours = new Int32Array(256);

function lookUp(indices: Bytes, palette: Bytes, allocate: Allocator): Bytes {
  // An index past the palette's end reads as transparent black.
  colours.fill(0).set(wordsOf(palette));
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

/** Some rows of a level, as indices if it has them and otherwise as RGBA. Use them at once, since they may be `borrowed`. */
export function bandOf(level: Level, top: number, height: number): Exclude<Level, { encoding: 'dxt' }> {
  const { width } = level;
  if (level.encoding === 'dxt') {
    const { variant, isOpaque } = level;
    // Blocks are four rows high, so the band may start inside one.
    const above = top & 3;
    const blocks = level.data.subarray(((top - above) / 4) * dxtSize(variant, width, 4));
    const data = decodeDxt(
      { encoding: 'dxt', variant, isOpaque, width, height: above + height, data: blocks },
      borrowed,
    );
    return { encoding: 'rgba', width, height, data: data.subarray(above * width * 4) };
  }
  const rowSize = level.encoding === 'rgba' ? width * 4 : width;
  const data =
    rowReaders.get(level)?.(top, height, true) ?? level.data.subarray(top * rowSize, (top + height) * rowSize);
  return level.encoding === 'rgba'
    ? { encoding: 'rgba', width, height, data }
    : { encoding: 'indexed', width, height, data, palette: level.palette };
}

/** A level from top to bottom, in bands that fit the memory which is `borrowed`. */
export function* bandsOf(level: Level): Generator<ReturnType<typeof bandOf>> {
  const rows = Math.max(4, (SCRATCH_PIXELS / (level.width + 3)) & ~3);
  for (let top = 0; top < level.height; top += rows) yield bandOf(level, top, Math.min(rows, level.height - top));
}

/** A part of a level. Nothing is unpacked until its pixels are read. */
export function cropOf(level: Level, { left, top, width, height }: Area): Level {
  const kind =
    level.encoding === 'indexed' ? { encoding: level.encoding, palette: level.palette } : { encoding: 'rgba' as const };
  const size = kind.encoding === 'rgba' ? 4 : 1;
  return levelByRows({ ...kind, width, height }, (first, count) => {
    const data = new Uint8Array(width * count * size);
    for (let y = 0; y < count; y++)
      data.set(bandOf(level, top + first + y, 1).data.subarray(left * size, (left + width) * size), y * width * size);
    return data;
  });
}

/** This looks at the pixels, so a palette entry that nothing uses does not count. */
export function alphaKind(level: Level): AlphaKind {
  let kind: AlphaKind = 'opaque';
  for (const band of bandsOf(level)) {
    const { data } = unpack(band, borrowed);
    for (let at = 3; at < data.length; at += 4) {
      if (data[at] === 0) kind = 'cut-out';
      else if (data[at] !== 255) return 'blended';
    }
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
function shrink(level: Level, newWidth: number, newHeight: number): RgbaLevel {
  const { width, height } = level;
  const out = new Uint8Array(newWidth * newHeight * 4);
  for (let y = 0, to = 0; y < newHeight; y++) {
    const top = Math.floor((y * height) / newHeight);
    const rows = Math.floor(((y + 1) * height) / newHeight) - top;
    const { data } = unpack(bandOf(level, top, rows), borrowed);
    for (let x = 0; x < newWidth; x++, to += 4) {
      const left = Math.floor((x * width) / newWidth);
      const right = Math.floor(((x + 1) * width) / newWidth);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let total = 0;
      for (let row = 0; row < rows; row++) {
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
      out[to + 3] = alpha / ((right - left) * rows) + 0.5;
    }
  }
  return { encoding: 'rgba', width: newWidth, height: newHeight, data: out };
}

export function fitWithin(level: Level, size: number): RgbaLevel {
  const scale = size / Math.max(level.width, level.height);
  const side = (length: number): number => Math.max(1, Math.round(length * scale));
  return scale >= 1 ? toRgba(level) : shrink(level, side(level.width), side(level.height));
}

/** `top`, then each half size down to one pixel, or until there are `most`. */
export function mipChain(top: RgbaLevel, most = Number.POSITIVE_INFINITY): RgbaLevel[] {
  const levels = [top];
  for (let last = top; levels.length < most && last.width * last.height > 1; levels.push(last)) {
    last = shrink(last, Math.max(1, last.width >> 1), Math.max(1, last.height >> 1));
  }
  return levels;
}
