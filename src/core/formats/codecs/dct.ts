// What MPEG-1 and the PlayStation's MDEC share.
import { type Bits, type Code, codeTable, spelledTable } from './bits';

export const END_OF_BLOCK = 0x4000;
export const ESCAPE = 0x4001;

const countDown = (count: number, pair: (step: number) => string): string =>
  Array.from({ length: count }, (_, step) => pair(step)).join(' ');

/** Runs of consecutive codes: their length, the first one's bits, and the run/level that each stands for. */
const COEFFICIENT_CODES: [number, number, string][] = [
  [2, 3, '0/1'],
  [3, 3, '1/1'],
  [4, 4, '0/2 2/1'],
  [5, 5, '0/3 4/1 3/1'],
  [6, 4, '7/1 6/1 1/2 5/1'],
  [7, 4, '2/2 9/1 0/4 8/1'],
  [8, 32, '13/1 0/6 12/1 11/1 3/2 1/3 0/5 10/1'],
  [10, 8, '16/1 5/2 0/7 2/3 1/4 15/1 14/1 4/2'],
  [12, 16, '0/11 8/2 4/3 0/10 2/4 7/2 21/1 20/1 0/9 19/1 18/1 1/5 3/3 0/8 6/2 17/1'],
  [13, 16, '10/2 9/2 5/3 3/4 2/5 1/7 1/6 0/15 0/14 0/13 0/12 26/1 25/1 24/1 23/1 22/1'],
  [14, 16, countDown(16, (step) => `0/${31 - step}`)],
  [15, 16, countDown(16, (step) => (step < 9 ? `0/${40 - step}` : `1/${23 - step}`))],
  [16, 16, '1/18 1/17 1/16 1/15 6/3 16/2 15/2 14/2 13/2 12/2 11/2 31/1 30/1 29/1 28/1 27/1'],
];

/** Each value is run × 256 + level. A sign bit follows. */
export const COEFFICIENTS = codeTable([
  [2, 2, END_OF_BLOCK],
  [1, 6, ESCAPE],
  ...COEFFICIENT_CODES.flatMap(([length, first, pairs]) =>
    pairs
      .split(' ')
      .map((pair, step): Code => [first + step, length, Number.parseInt(pair, 10) * 256 + Number(pair.split('/')[1])]),
  ),
]);

const LUMA_SIZES = spelledTable('100 00 01 101 110 1110 11110 111110 1111110');
const CHROMA_SIZES = spelledTable('00 01 10 110 1110 11110 111110 1111110 11111110');

export function readDcDifference(bits: Bits, isLuma: boolean): number {
  const size = bits.code(isLuma ? LUMA_SIZES : CHROMA_SIZES);
  const value = bits.read(size);
  return size === 0 || value >> (size - 1) ? value : value - (1 << size) + 1;
}

/** Each coefficient's place in a block, in the order that they are stored: along the diagonals, to and fro. */
export const ZIGZAG = Uint8Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
  const [first, second] = [(a >> 3) + (a & 7), (b >> 3) + (b & 7)];
  return first - second || (first & 1 ? a - b : b - a);
});

// biome-ignore format: the standard table
export const INTRA_MATRIX = Uint8Array.of(
  8, 16, 19, 22, 26, 27, 29, 34, 16, 16, 22, 24, 27, 29, 34, 37, 19, 22, 26, 27, 29, 34, 34, 38, 22, 22, 26, 27, 29, 34, 37, 40,
  22, 26, 27, 29, 32, 35, 40, 48, 26, 27, 29, 32, 35, 40, 48, 58, 26, 27, 29, 34, 38, 46, 56, 69, 27, 29, 35, 38, 46, 56, 69, 83,
);

const [C1, C2, C3, C4, C5, C6, C7] = [1, 2, 3, 4, 5, 6, 7].map(
  (sixteenths) => Math.cos((sixteenths * Math.PI) / 16) / 2,
);

/** Transforms eight values that lie `step` apart, by splitting them into even and odd halves. */
function transformLine(block: Float32Array, at: number, step: number): void {
  const x1 = block[at + step];
  const x2 = block[at + 2 * step];
  const x3 = block[at + 3 * step];
  const x5 = block[at + 5 * step];
  const x6 = block[at + 6 * step];
  const x7 = block[at + 7 * step];
  const sum = (block[at] + block[at + 4 * step]) * C4;
  const difference = (block[at] - block[at + 4 * step]) * C4;
  const outer = x2 * C2 + x6 * C6;
  const inner = x2 * C6 - x6 * C2;
  const odd0 = x1 * C1 + x3 * C3 + x5 * C5 + x7 * C7;
  const odd1 = x1 * C3 - x3 * C7 - x5 * C1 - x7 * C5;
  const odd2 = x1 * C5 - x3 * C1 + x5 * C7 + x7 * C3;
  const odd3 = x1 * C7 - x3 * C5 + x5 * C3 - x7 * C1;
  block[at] = sum + outer + odd0;
  block[at + step] = difference + inner + odd1;
  block[at + 2 * step] = difference - inner + odd2;
  block[at + 3 * step] = sum - outer + odd3;
  block[at + 4 * step] = sum - outer - odd3;
  block[at + 5 * step] = difference - inner - odd2;
  block[at + 6 * step] = difference + inner - odd1;
  block[at + 7 * step] = sum + outer - odd0;
}

/** Adds a block's orthonormal inverse DCT to the pixels of a plane, or to a flat `level` if one is given. `last` is the
 * highest place in the block that is in use. The block is zeroed afterwards. */
export function addInverseDct(
  block: Float32Array,
  last: number,
  plane: Uint8ClampedArray,
  start: number,
  stride: number,
  level?: number,
): void {
  if (last === 0) block.fill(block[0] / 8);
  else {
    for (let row = 0; row <= last; row += 8) transformLine(block, row, 1);
    for (let column = 0; column < 8; column++) transformLine(block, column, 8);
  }
  for (let from = 0, row = start; from < 64; row += stride) {
    for (let to = row; to < row + 8; to++) plane[to] = (level ?? plane[to]) + block[from++];
  }
  block.fill(0);
}
