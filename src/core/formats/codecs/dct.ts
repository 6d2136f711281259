// What MPEG-1 and the PlayStation's MDEC share.
import { type Bits, type Code, codeTable, spelledTable } from './bits';

export const END_OF_BLOCK = 64;
export const ESCAPE = 65;
const LONGER = 66;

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

/** Each code with its sign bit. Its value is the level × 256 plus the run of zeros before it. */
const SIGNED_CODES = COEFFICIENT_CODES.flatMap(([length, first, pairs]) =>
  pairs.split(' ').flatMap((pair, step) => {
    const [run, level] = pair.split('/').map(Number);
    return [level, -level].map((signed, bit): Code => [(first + step) * 2 + bit, length + 1, signed * 256 + run]);
  }),
);

// The rare, long codes all start with six zeros. With a table of their own, both tables fit the processor's fastest cache.
const LONG_PREFIX = 6;
const isLong = ([bits, length]: Code): boolean => length > LONG_PREFIX && bits >> (length - LONG_PREFIX) === 0;
const SHORT_CODES = codeTable([
  [2, 2, END_OF_BLOCK],
  [1, 6, ESCAPE],
  [0, LONG_PREFIX, LONGER],
  ...SIGNED_CODES.filter((code) => !isLong(code)),
]);
const LONG_CODES = codeTable(
  SIGNED_CODES.filter(isLong).map(([bits, length, value]) => [bits, length - LONG_PREFIX, value]),
);

/** Gives `END_OF_BLOCK`, `ESCAPE`, or a level × 256 plus the run of zeros before it. */
export function readCoefficientCode(bits: Bits): number {
  const code = bits.code(SHORT_CODES);
  return code === LONGER ? bits.code(LONG_CODES) : code;
}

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
