/** More cells than this make a palette no better, and only slow its fitting. */
const MOST_CELLS = 1 << 13;
const SLOT_BITS = 15;
/** The order in which the channels give up a bit: alpha, blue, red, green. */
const SHIFT_IN_TURN = [24, 16, 0, 8];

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
  readonly sums = new Float64Array(MOST_CELLS * 5);
  /** The average pixel of each cell. */
  readonly colours: Int32Array;

  private readonly keys = new Int32Array(MOST_CELLS);
  private readonly firstPixels = new Int32Array(MOST_CELLS);
  /** A hash table of the keys. A slot holds a cell's number plus one, or 0 if it is free. */
  private readonly slots = new Uint16Array(1 << SLOT_BITS);
  private ignoredBits = 0;
  private mask = -1;

  constructor(pixels: Int32Array) {
    const { sums } = this;
    for (let at = 0; at < pixels.length; at++) {
      while (this.count === MOST_CELLS) this.coarsen();
      const pixel = pixels[at];
      const to = this.cellOf(pixel) * 5;
      const weight = pixel >>> 24 === 0 ? CLEAR_WEIGHT : 1;
      sums[to] += (pixel & 255) * weight;
      sums[to + 1] += ((pixel >> 8) & 255) * weight;
      sums[to + 2] += ((pixel >> 16) & 255) * weight;
      sums[to + 3] += (pixel >>> 24) * weight;
      sums[to + 4] += weight;
    }
    this.colours = new Int32Array(this.count).map((_, cell) => averageOf(sums, cell));
  }

  /** The cell that holds this pixel. It is added if there is none. */
  cellOf(pixel: number): number {
    const { slots, keys, mask } = this;
    // Partial alpha loses its low bits like any channel. The lowest is then set, to tell it from alpha 0 and 255.
    const key = alphaClass(pixel) === 1 ? (pixel & mask) | (~mask & 0x01000000) : pixel & mask;
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1))
      if (keys[slots[slot] - 1] === key) return slots[slot] - 1;
    keys[this.count] = key;
    this.firstPixels[this.count] = pixel;
    slots[slot] = ++this.count;
    return this.count - 1;
  }

  /** Ignores one more bit, of each channel in turn, and merges the cells that it told apart. */
  private coarsen(): void {
    const [count, sums] = [this.count, this.sums.slice()];
    this.mask &= ~(1 << (SHIFT_IN_TURN[this.ignoredBits & 3] + (this.ignoredBits >> 2)));
    this.ignoredBits++;
    this.count = 0;
    this.slots.fill(0);
    this.sums.fill(0);
    for (let cell = 0; cell < count; cell++) {
      const to = this.cellOf(this.firstPixels[cell]) * 5;
      for (let item = 0; item < 5; item++) this.sums[to + item] += sums[cell * 5 + item];
    }
  }
}

/** The average pixel of one group of five in `sums`. */
export function averageOf(sums: Float64Array, group: number): number {
  let pixel = 0;
  for (let channel = 0; channel < 4; channel++)
    pixel |= (sums[group * 5 + channel] / sums[group * 5 + 4] + 0.5) << (channel * 8);
  return pixel;
}
