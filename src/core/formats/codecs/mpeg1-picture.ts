import { BadBitstream, Bits } from './bits';
import { addInverseDct, COEFFICIENTS, END_OF_BLOCK, ESCAPE, INTRA_MATRIX, readDcDifference, ZIGZAG } from './dct';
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
import { Planes } from './planes';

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
  const size = { width: bits.read(12), height: bits.read(12) };
  const pixelAspect = 1 / PIXEL_HEIGHTS[bits.read(4)];
  const framesPerSecond = FRAME_RATES[bits.read(4)] ?? 0;
  bits.position += 30;
  const matrixOr = (standard: Uint8Array): Uint8Array => {
    const matrix = standard.slice();
    if (bits.read(1)) for (const place of ZIGZAG) matrix[place] = bits.read(8);
    return matrix;
  };
  return {
    ...size,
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
    if (this.reference)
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

class PictureDecoder {
  readonly planes: Planes;
  private readonly type: number;
  private readonly forward: Motion;
  private readonly backward: Motion;
  private readonly block = new Float32Array(64);
  private readonly predictors = [DC_START, DC_START, DC_START];
  /** By macroblock: 1 once it is decoded. */
  private readonly isDone: Uint8Array;
  private scale = 1;
  private flags = 0;

  constructor(
    header: Uint8Array,
    private readonly sequence: Sequence,
    references: (Planes | undefined)[],
  ) {
    const bits = new Bits(header);
    this.type = bits.read(13) & 7;
    bits.position += 16;
    this.planes = new Planes(sequence.width, sequence.height, 'studio');
    this.isDone = new Uint8Array(this.planes.data[0].length >> 8);
    [this.forward, this.backward] = [0, 1].map(
      (at) =>
        new Motion(bits, references[at]?.data[0].length === this.planes.data[0].length ? references[at] : undefined),
    );
  }

  slice(bits: Bits, firstRow: number): void {
    const columns = this.planes.stride >> 4;
    if (!MACROBLOCK_TYPES[this.type - 1])
      throw new BadBitstream(`it is a picture of type ${this.type}, which is not supported`);
    this.scale = bits.read(5);
    while (bits.read(1)) bits.position += 8;
    this.predictors.fill(DC_START);
    this.forward.reset();
    this.backward.reset();
    for (let address = firstRow * columns - 1, isFirst = true; bits.peek(23) !== 0; isFirst = false) {
      let [step, code] = [0, bits.code(ADDRESS_STEPS)];
      for (; code >= ADDRESS_ESCAPE; code = bits.code(ADDRESS_STEPS)) if (code !== ADDRESS_STUFFING) step += 33;
      const next = address + step + code;
      if (next >= columns * (this.planes.rows >> 4)) throw new BadBitstream('a macroblock lies outside it');
      const first = isFirst ? next : address + 1;
      while (!isFirst && ++address < next) this.skip(address % columns, (address / columns) | 0);
      address = next;
      this.macroblock(bits, address % columns, (address / columns) | 0);
      for (let done = first; done <= next; done++) this.isDone[done] = 1;
    }
  }

  /** A macroblock that no slice reached keeps the pixels of the picture before. */
  conceal(): void {
    const { planes, forward, isDone } = this;
    const columns = planes.stride >> 4;
    forward.reset();
    for (let address = isDone.indexOf(0); address >= 0; address = isDone.indexOf(0, address + 1)) {
      planes.fault ??= 'part of it is missing';
      forward.predict(planes, address % columns, (address / columns) | 0, false);
    }
  }

  /** A skipped macroblock stays as it was in a P picture. In a B picture it moves as the one before it did. */
  private skip(column: number, row: number): void {
    this.predictors.fill(DC_START);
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
      this.predictors.fill(DC_START);
      this.predict(column, row);
    }
    const pattern = isIntra ? 63 : flags & PATTERN ? bits.code(BLOCK_PATTERNS) : 0;
    for (let number = 0; number < 6; number++) {
      if (!(pattern & (32 >> number))) continue;
      const plane = Math.max(0, number - 3);
      if (isIntra) this.block[0] = this.predictors[plane] += 8 * readDcDifference(bits, plane === 0);
      addInverseDct(
        this.block,
        this.readCoefficients(bits, isIntra),
        planes.data[plane],
        planes.blockAt(column, row, number),
        planes.strideOf(plane),
        isIntra ? 0 : undefined,
      );
    }
  }

  /** Returns the highest place in the block that has a coefficient. */
  private readCoefficients(bits: Bits, isIntra: boolean): number {
    const matrix = isIntra ? this.sequence.intraMatrix : this.sequence.otherMatrix;
    let last = 0;
    for (let index = isIntra ? 0 : -1; ; ) {
      // A block cannot be empty, so at its start a lone 1 stands for a level of 1.
      const code = index < 0 && bits.peek(1) ? bits.read(1) : bits.code(COEFFICIENTS);
      if (code === END_OF_BLOCK) return last;
      index += 1 + (code === ESCAPE ? bits.read(6) : code >> 8);
      let level = code === ESCAPE ? bits.signed(8) : bits.read(1) ? -(code & 255) : code & 255;
      if (code === ESCAPE && (level & 127) === 0) level = level * 2 + bits.read(8);
      if (index > 63) throw new BadBitstream('a block has more than 64 coefficients');
      const place = ZIGZAG[index];
      const size = ((2 * Math.abs(level) + (isIntra ? 0 : 1)) * this.scale * matrix[place]) >> 4;
      const odd = size === 0 ? 0 : Math.min(2047, (size - 1) | 1);
      this.block[place] = level < 0 ? -odd : odd;
      last = Math.max(last, place);
    }
  }
}

export interface CodedPicture {
  sequence: Sequence;
  header: Uint8Array;
  slices: { row: number; bytes: Uint8Array }[];
}

/** `references` are the picture before it and, for a B picture, the one after. A damaged slice spoils no other. */
export function decodePicture({ sequence, header, slices }: CodedPicture, references: (Planes | undefined)[]): Planes {
  const decoder = new PictureDecoder(header, sequence, references);
  for (const { row, bytes } of slices) {
    try {
      decoder.slice(new Bits(bytes), row);
    } catch (error) {
      if (!(error instanceof BadBitstream)) throw error;
      decoder.planes.fault = error.message;
    }
  }
  decoder.conceal();
  return decoder.planes;
}
