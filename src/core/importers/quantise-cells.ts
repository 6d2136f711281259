/** More cells than this make a palette no better, and only slow its fitting. */
const MOST_CELLS = 1 << 15;
const SLOT_BITS = 17;

/** Colour under alpha 0 shows only where filtering blends it into its neighbours, so it counts for less. */
const CLEAR_WEIGHT = 1 / 16;

/** 0 for a clear pixel, 2 for an opaque one and 1 for any other. Two classes never share a palette entry. */
export const alphaClass = (pixel: number): number => (pixel >>> 24 === 0 ? 0 : pixel >>> 24 === 255 ? 2 : 1);

/**
 * A histogram of a picture, whose size does not grow with the picture's. Pixels share a cell if they differ only in the
 * lowest bits of each channel, and as few bits are ignored as will do. Every pixel counts, so a small detail is not missed.
 */
export class ColourCells {
  count = 0;
  /** For each cell, the sums of its pixels' red, green, blue and alpha, and then their number, all weighted. */
  readonly sums: Float64Array;
  /** The average pixel of each cell. */
  readonly colours: Int32Array;

  private readonly keys: Int32Array;
  /** A hash table of the keys. A slot holds a cell's number plus one, or 0 if it is free. */
  private readonly slots = new Uint16Array(1 << SLOT_BITS);
  private mask = -1;

  constructor(pixels: Int32Array) {
    this.keys = new Int32Array(Math.min(pixels.length, MOST_CELLS + 1));
    this.sums = new Float64Array(this.keys.length * 5);
    while (!this.gather(pixels)) {
      this.mask = (this.mask << 1) & 0xfefefefe;
      this.count = 0;
      this.slots.fill(0);
      this.sums.fill(0);
    }
    this.colours = new Int32Array(this.count).map((_, cell) => averageOf(this.sums, cell));
  }

  /** The cell that holds this pixel. It is added if there is none. */
  cellOf(pixel: number): number {
    const key = this.keyOf(pixel);
    const { slots, keys } = this;
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1))
      if (keys[slots[slot] - 1] === key) return slots[slot] - 1;
    keys[this.count] = key;
    slots[slot] = ++this.count;
    return this.count - 1;
  }

  /** Partial alpha loses its low bits like any channel. One of those is then set, to tell it from alpha 0 and 255. */
  private keyOf(pixel: number): number {
    return alphaClass(pixel) === 1 ? (pixel & this.mask) | (~this.mask & 0x01000000) : pixel & this.mask;
  }

  /** False if the pixels need too many cells. */
  private gather(pixels: Int32Array): boolean {
    const { sums } = this;
    for (let at = 0; at < pixels.length; at++) {
      const pixel = pixels[at];
      const to = this.cellOf(pixel) * 5;
      if (this.count > MOST_CELLS) return false;
      const weight = pixel >>> 24 === 0 ? CLEAR_WEIGHT : 1;
      sums[to] += (pixel & 255) * weight;
      sums[to + 1] += ((pixel >> 8) & 255) * weight;
      sums[to + 2] += ((pixel >> 16) & 255) * weight;
      sums[to + 3] += (pixel >>> 24) * weight;
      sums[to + 4] += weight;
    }
    return true;
  }
}

/** The average pixel of one group of five in `sums`. */
export function averageOf(sums: Float64Array, group: number): number {
  let pixel = 0;
  for (let channel = 0; channel < 4; channel++)
    pixel |= (sums[group * 5 + channel] / sums[group * 5 + 4] + 0.5) << (channel * 8);
  return pixel;
}
