import { BadBitstream, Bits } from './bits';
import { END_OF_BLOCK, ESCAPE, INTRA_MATRIX, readCoefficientCode, readDcDifference, ZIGZAG } from './dct';
import { clearBlock, setCoefficient } from './inverse-dct';
import { predictMacroblock } from './mpeg1-motion';
import {
  ADDRESS_ESCAPE,
  ADDRESS_STEPS,
  ADDRESS_STUFFING,
  BACKWARD,
  BLOCK_PATTERNS,
  FORWARD,
  INTRA,
  MACROBLOCK_TYPES,
  MOTION_SIZES,
  PATTERN,
  QUANTISER,
} from './mpeg1-tables';
import type { Planes } from './planes';

export const [I_PICTURE, P_PICTURE, B_PICTURE] = [1, 2, 3];
const FRAME_RATES = [0, 24_000 / 1001, 24, 25, 30_000 / 1001, 30, 50, 60_000 / 1001, 60];
/** A pixel's height over its width, by its code. Codes 0 and 15 mean nothing, and are read as square. */
const PIXEL_HEIGHTS = [
  1, 1, 0.6735, 0.7031, 0.7615, 0.8055, 0.8437, 0.8935, 0.9157, 0.9815, 1.0255, 1.0695, 1.095, 1.1575, 1.2015, 1,
];
const DC_START = 1024;

export interface Sequence {
  width: number;
  height: number;
  /** A pixel's width over its height. */
  pixelAspect: number;
  framesPerSecond: number;
  intraMatrix: Uint8Array;
  otherMatrix: Uint8Array;
}

/** `bytes` follow the start code. */
export function readSequenceHeader(bytes: Uint8Array): Sequence {
  const bits = new Bits(bytes);
  const [width, height] = [bits.read(12), bits.read(12)];
  const pixelAspect = 1 / PIXEL_HEIGHTS[bits.read(4)];
  const framesPerSecond = FRAME_RATES[bits.read(4)] ?? 0;
  bits.position += 30;
  const matrixOr = (standard: Uint8Array): Uint8Array => {
    const matrix = standard.slice();
    if (bits.read(1)) for (const place of ZIGZAG) matrix[place] = bits.read(8);
    return matrix;
  };
  return {
    width,
    height,
    pixelAspect,
    framesPerSecond,
    intraMatrix: matrixOr(INTRA_MATRIX),
    otherMatrix: matrixOr(new Uint8Array(64).fill(16)),
  };
}

/** One direction's vector, in half pixels once it is shifted by `fullPixels`. */
class Motion {
  right = 0;
  down = 0;
  private readonly fullPixels: number;
  private readonly extraBits: number;

  constructor(
    header: Bits,
    private readonly reference: Planes | undefined,
    /** Whether the picture started as a copy of the reference. */
    private readonly isCopied: boolean,
  ) {
    this.fullPixels = header.read(1);
    this.extraBits = Math.max(0, header.read(3) - 1);
  }

  reset(): void {
    this.right = 0;
    this.down = 0;
  }

  read(bits: Bits): void {
    this.right = this.moved(bits, this.right);
    this.down = this.moved(bits, this.down);
  }

  predict(planes: Planes, column: number, row: number, isSecond: boolean): void {
    if (!this.reference || this.reference.fault) planes.fault ??= 'it is built on a frame that is not whole';
    if (this.reference && !(this.isCopied && this.right === 0 && this.down === 0))
      predictMacroblock(
        this.reference,
        planes,
        column,
        row,
        this.right << this.fullPixels,
        this.down << this.fullPixels,
        isSecond,
      );
  }

  private moved(bits: Bits, last: number): number {
    const size = bits.code(MOTION_SIZES);
    if (size === 0) return last;
    const sign = bits.read(1) ? -1 : 1;
    const change = (((size - 1) << this.extraBits) | bits.read(this.extraBits)) + 1;
    return ((last + sign * change) << (27 - this.extraBits)) >> (27 - this.extraBits);
  }
}

/** Sets a block's coefficients, and gives the bits of their columns. */
function readCoefficients(bits: Bits, matrix: Uint8Array, scale: number, isIntra: boolean): number {
  const half = isIntra ? 0 : 1;
  let columns = 0;
  // A block cannot be empty, so at its start a lone 1 and a sign stand for a level of 1.
  let code = !isIntra && bits.peek(1) ? (5 - 2 * bits.read(2)) << 8 : readCoefficientCode(bits);
  for (let index = -half; code !== END_OF_BLOCK; code = readCoefficientCode(bits)) {
    if (code === ESCAPE) code = readEscaped(bits);
    index += 1 + (code & 255);
    if (index > 63) throw new BadBitstream('a block has more than 64 coefficients');
    const place = ZIGZAG[index];
    // The sign is 1 or -1. Multiplying by it is quicker than a test that the processor cannot foresee.
    const sign = (code >> 31) | 1;
    const size = Math.imul((Math.imul(code >> 8, sign) << 1) | half, Math.imul(scale, matrix[place])) >> 4;
    columns |= setCoefficient(place, size === 0 ? 0 : Math.imul(Math.min(2047, (size - 1) | 1), sign));
  }
  return columns;
}

/** A run and a level that have no code are spelled out. They are given as a code's are. */
function readEscaped(bits: Bits): number {
  const run = bits.read(6);
  const level = bits.signed(8);
  return (((level & 127) === 0 ? level * 2 + bits.read(8) : level) << 8) | run;
}

class PictureDecoder {
  private readonly type: number;
  private readonly forward: Motion;
  private readonly backward: Motion;
  private readonly predictors = [DC_START, DC_START, DC_START];
  /** By macroblock: 1 once it is decoded. */
  private readonly isDone: Uint8Array;
  private scale = 1;
  private flags = 0;

  constructor(
    header: Uint8Array,
    private readonly sequence: Sequence,
    references: (Planes | undefined)[],
    private readonly planes: Planes,
  ) {
    const bits = new Bits(header);
    this.type = bits.read(13) & 7;
    bits.position += 16;
    // Much of a picture does not move, and copying it all at once is quicker than a macroblock at a time.
    planes.reset(references[0]);
    this.isDone = new Uint8Array(this.planes.data[0].length >> 8);
    this.forward = new Motion(bits, references[0], true);
    this.backward = new Motion(bits, references[1], false);
  }

  slice(bits: Bits, firstRow: number): void {
    const columns = this.planes.stride >> 4;
    if (!MACROBLOCK_TYPES[this.type - 1])
      throw new BadBitstream(`it is a picture of type ${this.type}, which is not supported`);
    this.scale = bits.read(5);
    while (bits.read(1)) bits.position += 8;
    this.resetPredictors();
    this.forward.reset();
    this.backward.reset();
    for (let address = firstRow * columns - 1, isFirst = true; bits.peek(23) !== 0; isFirst = false) {
      let step = 0;
      let code = bits.code(ADDRESS_STEPS);
      for (; code >= ADDRESS_ESCAPE; code = bits.code(ADDRESS_STEPS)) if (code !== ADDRESS_STUFFING) step += 33;
      const next = address + step + code;
      if (next >= columns * (this.planes.rows >> 4)) throw new BadBitstream('a macroblock lies outside it');
      const first = isFirst ? next : address + 1;
      while (!isFirst && ++address < next) this.skip(address % columns, (address / columns) | 0);
      address = next;
      const row = (address / columns) | 0;
      this.macroblock(bits, address - row * columns, row);
      for (let done = first; done <= next; done++) this.isDone[done] = 1;
    }
  }

  /** A macroblock that no slice reached keeps the pixels of the picture before. */
  conceal(before: Planes | undefined): void {
    const { planes, isDone } = this;
    const columns = planes.stride >> 4;
    for (let address = isDone.indexOf(0); address >= 0; address = isDone.indexOf(0, address + 1)) {
      planes.fault ??= 'part of it is missing';
      if (before) predictMacroblock(before, planes, address % columns, (address / columns) | 0, 0, 0, false);
    }
  }

  /** A skipped macroblock stays as it was in a P picture. In a B picture it moves as the one before it did. */
  private skip(column: number, row: number): void {
    this.resetPredictors();
    if (this.type === P_PICTURE) this.forward.reset();
    this.predict(column, row);
  }

  private predict(column: number, row: number): void {
    const isForward = this.type === P_PICTURE || (this.flags & FORWARD) !== 0;
    if (isForward) this.forward.predict(this.planes, column, row, false);
    if (this.flags & BACKWARD) this.backward.predict(this.planes, column, row, isForward);
  }

  private macroblock(bits: Bits, column: number, row: number): void {
    const { planes } = this;
    const flags = bits.code(MACROBLOCK_TYPES[this.type - 1]);
    const isIntra = (flags & INTRA) !== 0;
    this.flags = flags;
    if (flags & QUANTISER) this.scale = bits.read(5);
    if (flags & FORWARD) this.forward.read(bits);
    else if (isIntra || this.type === P_PICTURE) this.forward.reset();
    if (flags & BACKWARD) this.backward.read(bits);
    else if (isIntra) this.backward.reset();
    if (!isIntra) {
      this.resetPredictors();
      this.predict(column, row);
    }
    const pattern = isIntra ? 63 : flags & PATTERN ? bits.code(BLOCK_PATTERNS) : 0;
    // The pattern has a bit for each block that is coded, with the first block's on top.
    for (let left = pattern << 26; left !== 0; ) {
      const number = Math.clz32(left);
      left ^= 1 << (31 - number);
      const plane = Math.max(0, number - 3);
      if (isIntra) setCoefficient(0, (this.predictors[plane] += 8 * readDcDifference(bits, plane === 0)));
      const matrix = isIntra ? this.sequence.intraMatrix : this.sequence.otherMatrix;
      planes.addBlock(column, row, number, readCoefficients(bits, matrix, this.scale, isIntra), isIntra);
    }
  }

  private resetPredictors(): void {
    const { predictors } = this;
    predictors[0] = predictors[1] = predictors[2] = DC_START;
  }
}

export interface CodedPicture {
  sequence: Sequence;
  header: Uint8Array;
  slices: { row: number; bytes: Uint8Array }[];
}

/**
 * Decodes a picture into `planes`. `references` are the picture before it and, for a B picture, the one after. A damaged
 * slice spoils no other.
 */
export function decodePicture(
  { sequence, header, slices }: CodedPicture,
  references: (Planes | undefined)[],
  planes: Planes,
): Planes {
  const decoder = new PictureDecoder(header, sequence, references, planes);
  for (const { row, bytes } of slices) {
    try {
      decoder.slice(new Bits(bytes), row);
    } catch (error) {
      if (!(error instanceof BadBitstream)) throw error;
      clearBlock();
      planes.fault = error.message;
    }
  }
  decoder.conceal(references[0]);
  return planes;
}
