import type { Bytes } from '../../assets/address';
import type { RgbaLevel } from '../../assets/pictures';
import { bytesOf } from '../binary/writer';
import { addBlock } from './inverse-dct';

/** Colours are worked out in whole numbers, with this many bits of fraction. */
const FRACTION = 16;
/** No channel comes out further than this below 0 or above 255. */
const OVERSHOOT = 384;
const CLAMPED = Uint8Array.from(Uint8ClampedArray.from({ length: 256 + 2 * OVERSHOOT }, (_, at) => at - OVERSHOOT));

const tableOf = (valueOf: (byte: number) => number): Int32Array =>
  Int32Array.from({ length: 256 }, (_, byte) => Math.round(valueOf(byte) * 2 ** FRACTION));

/** What each value of Y, Cb and Cr adds to the channels. */
function colourTables(black: number, lumaSteps: number, chromaSteps: number) {
  const chromaTable = (share: number): Int32Array => tableOf((byte) => ((byte - 128) * share * 255) / chromaSteps);
  return {
    light: tableOf((byte) => ((byte - black) * 255) / lumaSteps + OVERSHOOT + 0.5),
    red: chromaTable(1.402),
    redInGreen: chromaTable(-0.7143),
    blueInGreen: chromaTable(-0.3437),
    blue: chromaTable(1.772),
  };
}

const COLOUR_TABLES = { full: colourTables(0, 255, 255), studio: colourTables(16, 219, 224) };

const opaque = (light: number, red: number, green: number, blue: number): number =>
  CLAMPED[(light + red) >> FRACTION] |
  (CLAMPED[(light + green) >> FRACTION] << 8) |
  (CLAMPED[(light + blue) >> FRACTION] << 16) |
  (255 << 24);

/** A 4:2:0 picture, rounded up to whole macroblocks. */
export class Planes {
  readonly stride: number;
  readonly rows: number;
  /** The bytes of all three planes, which lie one after another. */
  readonly size: number;
  /** Y, Cb and Cr. */
  readonly data: Bytes[];
  /** All three planes, four pixels at a time: `words` where those are aligned, and `view` from anywhere. */
  readonly words: Int32Array<ArrayBuffer>;
  readonly view: DataView;
  /** Set if part of the picture could not be decoded, and says why. */
  fault: string | undefined = undefined;

  /** It starts black. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly range: 'full' | 'studio',
  ) {
    this.stride = (width + 15) & ~15;
    this.rows = (height + 15) & ~15;
    const area = this.stride * this.rows;
    this.size = area + (area >> 1);
    const bytes = new Uint8Array(this.size);
    this.data = [bytes.subarray(0, area), bytes.subarray(area, area * 1.25), bytes.subarray(area * 1.25)];
    this.words = new Int32Array(bytes.buffer);
    this.view = new DataView(bytes.buffer);
    this.reset();
  }

  /** Makes it a copy of another picture's pixels, or else black. */
  reset(like?: Planes): void {
    this.fault = undefined;
    if (like) this.words.set(like.words);
    else for (const [plane, bytes] of this.data.entries()) bytes.fill(plane === 0 ? 0 : 128);
  }

  /** The byte at which a block starts. Blocks 0 to 3 are a macroblock's luma, and 4 and 5 its chroma. */
  blockAt(column: number, row: number, block: number): number {
    const { stride } = this;
    return block < 4
      ? (row * 16 + (block >> 1) * 8) * stride + column * 16 + (block & 1) * 8
      : ((this.rows >> 2) * block + row * 4) * stride + column * 8;
  }

  /** Puts the coefficients that have been set into one of a macroblock's blocks: see `addBlock`. */
  addBlock(column: number, row: number, block: number, columns: number, isIntra: boolean): void {
    addBlock(columns, this.words, this.blockAt(column, row, block) >> 2, this.stride >> (block < 4 ? 2 : 3), isIntra);
  }

  toRgba(): RgbaLevel {
    const { width, height, stride } = this;
    const [luma, blues, reds] = this.data;
    const { light, red, redInGreen, blueInGreen, blue } = COLOUR_TABLES[this.range];
    // At an odd width, each row's last pair runs one pixel over, which the next row then writes again.
    const out = new Int32Array(width * height);
    for (let y = 0; y < height; y++) {
      for (
        let x = 0, from = y * stride, to = y * width, chroma = (y >> 1) * (stride >> 1);
        x < width;
        x += 2, chroma++
      ) {
        const cb = blues[chroma];
        const cr = reds[chroma];
        const green = redInGreen[cr] + blueInGreen[cb];
        out[to + x] = opaque(light[luma[from + x]], red[cr], green, blue[cb]);
        out[to + x + 1] = opaque(light[luma[from + x + 1]], red[cr], green, blue[cb]);
      }
    }
    return { encoding: 'rgba', width, height, data: bytesOf(out) };
  }
}
