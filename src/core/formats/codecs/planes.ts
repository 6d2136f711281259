import type { RgbaLevel } from '../../assets/pictures';

/** A 4:2:0 picture, rounded up to whole macroblocks. It starts black. */
export class Planes {
  readonly stride: number;
  readonly rows: number;
  /** Y, Cb and Cr. */
  readonly data: Uint8ClampedArray<ArrayBuffer>[];
  /** Set if part of the picture could not be decoded, and says why. */
  fault?: string;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly range: 'full' | 'studio',
  ) {
    this.stride = (width + 15) & ~15;
    this.rows = (height + 15) & ~15;
    const size = this.stride * this.rows;
    this.data = [
      new Uint8ClampedArray(size),
      new Uint8ClampedArray(size / 4).fill(128),
      new Uint8ClampedArray(size / 4).fill(128),
    ];
  }

  strideOf(plane: number): number {
    return plane === 0 ? this.stride : this.stride >> 1;
  }

  /** Where a block starts in its plane. Blocks 0 to 3 are a macroblock's luma, and 4 and 5 its chroma. */
  blockAt(column: number, row: number, block: number): number {
    return block < 4
      ? (row * 16 + (block >> 1) * 8) * this.stride + column * 16 + (block & 1) * 8
      : row * 4 * this.stride + column * 8;
  }

  toRgba(): RgbaLevel {
    const { width, height, stride } = this;
    const [luma, blues, reds] = this.data;
    const [black, gain, chromaGain] = this.range === 'full' ? [0, 1, 1] : [16, 255 / 219, 255 / 224];
    const out = new Uint8ClampedArray(width * height * 4);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, chromaRow = (y >> 1) * (stride >> 1); x < width; x++, to += 4) {
        const light = (luma[y * stride + x] - black) * gain;
        const blue = (blues[chromaRow + (x >> 1)] - 128) * chromaGain;
        const red = (reds[chromaRow + (x >> 1)] - 128) * chromaGain;
        out[to] = light + 1.402 * red;
        out[to + 1] = light - 0.3437 * blue - 0.7143 * red;
        out[to + 2] = light + 1.772 * blue;
        out[to + 3] = 255;
      }
    }
    return { encoding: 'rgba', width, height, data: new Uint8Array(out.buffer) };
  }
}
