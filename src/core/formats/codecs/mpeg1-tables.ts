// The variable-length codes of ISO/IEC 11172-2.
import { type Code, type CodeTable, codeTable, spelledTable } from './bits';

export const [INTRA, PATTERN, BACKWARD, FORWARD, QUANTISER] = [1, 2, 4, 8, 16];
export const [ADDRESS_ESCAPE, ADDRESS_STUFFING] = [34, 35];

const falling = (first: number, length: number, count: number, value: number): Code[] =>
  Array.from({ length: count }, (_, step) => [first - step, length, value + step]);

export const ADDRESS_STEPS = codeTable([
  [1, 1, 1],
  ...[3, 4, 5].flatMap((length) => falling(3, length, 2, length * 2 - 4)),
  ...falling(7, 7, 2, 8),
  ...falling(11, 8, 6, 10),
  ...falling(23, 10, 6, 16),
  ...falling(35, 11, 12, 22),
  [8, 11, ADDRESS_ESCAPE],
  [15, 11, ADDRESS_STUFFING],
]);

/** Sizes: a sign bit follows all but 0. */
export const MOTION_SIZES = codeTable([
  [1, 1, 0],
  [1, 2, 1],
  [1, 3, 2],
  [1, 4, 3],
  [3, 6, 4],
  ...falling(5, 7, 3, 5),
  ...falling(11, 9, 3, 8),
  ...falling(17, 10, 6, 11),
]);

/** For I, P and B pictures. */
export const MACROBLOCK_TYPES: CodeTable[] = [
  spelledTable('1 01', [INTRA, INTRA | QUANTISER]),
  spelledTable('1 01 001 00011 00010 00001 000001', [
    FORWARD | PATTERN,
    PATTERN,
    FORWARD,
    INTRA,
    QUANTISER | FORWARD | PATTERN,
    QUANTISER | PATTERN,
    QUANTISER | INTRA,
  ]),
  spelledTable('10 11 010 011 0010 0011 00011 00010 000011 000010 000001', [
    ...[FORWARD | BACKWARD, BACKWARD, FORWARD].flatMap((motion) => [motion, motion | PATTERN]),
    INTRA,
    ...[FORWARD | BACKWARD, FORWARD, BACKWARD].map((motion) => QUANTISER | motion | PATTERN),
    QUANTISER | INTRA,
  ]),
];

/** Which of the six blocks are coded, from pattern 0 up. */
export const BLOCK_PATTERNS = spelledTable(`
  000000001 01011 01001 001101 1101 0010111 0010011 00011111 1100 0010110 0010010 00011110 10011 00011011 00010111 00010011
  1011 0010101 0010001 00011101 10001 00011001 00010101 00010001 001111 00001111 00001101 000000011 01111 00001011 00000111 000000111
  1010 0010100 0010000 00011100 001110 00001110 00001100 000000010 10000 00011000 00010100 00010000 01110 00001010 00000110 000000110
  10010 00011010 00010110 00010010 01101 00001001 00000101 000000101 01100 00001000 00000100 000000100 111 01010 01000 001100`);
