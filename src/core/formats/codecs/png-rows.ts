import type { Bytes } from '../../assets/address';
import type { RowReader } from '../../assets/pictures';
import type { Reader } from '../binary/reader';
import { unpackIndices } from './colour-layouts';
import { cropRows } from './pixels';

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

/** The pixels of one pass: every `across`th from `left`, in every `down`th row from `top`. */
interface Pass {
  left: number;
  top: number;
  across: number;
  down: number;
  columns: number;
  rows: number;
  /** The bytes of a row, with the one before it that names its filter. */
  stride: number;
}

function passesOf({ width, height, depth, channels, isInterlaced }: PngShape): Pass[] {
  return (isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([left, top, across, down]) => {
    const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    const stride = 1 + Math.ceil((columns * channels * depth) / 8);
    return columns > 0 && rows > 0 ? { left, top, across, down, columns, rows, stride } : [];
  });
}

/** How many bytes a PNG's data unpacks to. */
export const pngDataSize = (shape: PngShape): number =>
  passesOf(shape).reduce((sum, { rows, stride }) => sum + rows * stride, 0);

/** Undoes the filters in place, and gives a reader of the pass's samples. */
function readPass(stream: Reader, { columns, rows, stride }: Pass, { depth, channels }: PngShape): RowReader {
  const stored = stream.bytes(stride * rows, 'the unpacked rows');
  for (let y = 0, above = new Uint8Array(stride); y < rows; y++) {
    const [filter, row] = [stored[y * stride], stored.subarray(y * stride + 1, (y + 1) * stride)];
    if (filter > 4) throw stream.damaged(`row ${y} has the unknown filter ${filter}.`);
    if (filter > 0) unfilter(filter, row, above, Math.ceil((channels * depth) / 8));
    above = row;
  }
  return (top, count) => {
    const from = stored.subarray(top * stride + 1);
    return depth < 8
      ? unpackIndices(from, depth, columns, count, stride, 'high')
      : cropRows(from, stride, stride - 1, count);
  };
}

/** Reads samples from a PNG's unpacked data, which it changes. A sample takes one byte, or at 16 bits two, the high one first. */
export function readPngSamples(stream: Reader, shape: PngShape): RowReader {
  const passes = passesOf(shape).map((pass) => ({ ...pass, readRows: readPass(stream, pass, shape) }));
  if (!shape.isInterlaced) return passes[0].readRows;
  const { width } = shape;
  const size = shape.channels * Math.ceil(shape.depth / 8);
  return (first, count) => {
    const samples = new Uint8Array(width * count * size);
    for (const { left, top, across, down, readRows } of passes) {
      const [start, end] = [first, first + count].map((y) => Math.max(0, Math.ceil((y - top) / down)));
      const pass = readRows(start, end - start);
      for (let y = top + start * down - first, from = 0; y < count; y += down)
        for (let x = left; x < width; x += across)
          for (let byte = 0; byte < size; byte++) samples[(y * width + x) * size + byte] = pass[from++];
    }
    return samples;
  };
}
