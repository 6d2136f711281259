import type { Bytes } from '../../assets/address';
import type { Reader } from '../binary/reader';
import { unpackIndices } from './colour-layouts';

export interface PngShape {
  width: number;
  height: number;
  /** The bits in one sample. */
  depth: number;
  channels: number;
  isInterlaced: boolean;
}

/** Each pass of an interlaced picture: its first column and row, and the steps to the next. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** `step` is how many bytes back the pixel on the left lies. */
function unfilter(filter: number, row: Bytes, above: Bytes, step: number): void {
  for (let at = 0; at < row.length; at++) {
    const left = at < step ? 0 : row[at - step];
    if (filter === 1) row[at] += left;
    else if (filter === 2) row[at] += above[at];
    else if (filter === 3) row[at] += (left + above[at]) >> 1;
    else row[at] += paeth(left, above[at], at < step ? 0 : above[at - step]);
  }
}

function readPass(stream: Reader, width: number, height: number, { depth, channels }: PngShape): Bytes {
  const stride = Math.ceil((width * channels * depth) / 8);
  const stored = stream.bytes((stride + 1) * height, 'the unpacked rows');
  const rows = new Uint8Array(stride * height);
  for (let y = 0, above = new Uint8Array(stride); y < height; y++) {
    const filter = stored[y * (stride + 1)];
    if (filter > 4) throw stream.damaged(`row ${y} has the unknown filter ${filter}.`);
    const row = rows.subarray(y * stride, (y + 1) * stride);
    row.set(stored.subarray(y * (stride + 1) + 1, (y + 1) * (stride + 1)));
    if (filter > 0) unfilter(filter, row, above, Math.ceil((channels * depth) / 8));
    above = row;
  }
  return depth < 8 ? unpackIndices(rows, depth, width, height, stride, 'high') : rows;
}

/** Reads the samples from a PNG's unpacked data. A sample takes one byte, or at 16 bits two, the high one first. */
export function readPngSamples(stream: Reader, shape: PngShape): Bytes {
  const { width, height } = shape;
  if (!shape.isInterlaced) return readPass(stream, width, height, shape);
  const passes = ADAM7.flatMap(([left, top, across, down]) => {
    const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    return columns > 0 && rows > 0 ? { left, top, across, down, pass: readPass(stream, columns, rows, shape) } : [];
  });
  const size = shape.channels * Math.ceil(shape.depth / 8);
  const samples = new Uint8Array(width * height * size);
  for (const { left, top, across, down, pass } of passes)
    for (let y = top, from = 0; y < height; y += down)
      for (let x = left; x < width; x += across)
        for (let byte = 0; byte < size; byte++) samples[(y * width + x) * size + byte] = pass[from++];
  return samples;
}
