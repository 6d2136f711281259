// The inverse DCT of MPEG-1 and the PlayStation's MDEC, in the factoring of Arai, Agui and Nakajima.

const gainOf = (frequency: number): number =>
  (frequency === 0 ? Math.SQRT1_2 : Math.cos((frequency * Math.PI) / 16)) / 2;
/** That factoring saves most multiplications by doing one on each coefficient beforehand. */
const GAINS = Float64Array.from({ length: 64 }, (_, place) => gainOf(place >> 3) * gainOf(place & 7));
/** The first coefficient has none, because on its own it gives a flat block. */
const COLUMN_BITS = Uint8Array.from({ length: 64 }, (_, place) => (place === 0 ? 0 : 1 << (place & 7)));
const TWICE_COS_2 = 2 * Math.cos(Math.PI / 8);
const TWICE_COS_6 = 2 * Math.cos((3 * Math.PI) / 8);

/** Added to every result, so that it is positive. Cutting off its fraction then rounds it, and it borrows from no neighbour. */
const BIAS = 0x4000;
/** A shade under a half, so that an exact half rounds down as it does in ffmpeg. STR's flat blocks are full of them. */
const HALF = 0.4999;
const BOTH_BIASES = BIAS * 0x10001;
/** Pixels are added two at a time, each in one half of a word. */
const LOW_BYTES = 0xff00ff;

/** The coefficients, and after them the same block once its columns are transformed, a row at a time. */
const values = new Float64Array(128);

/** Sets one of the next block's coefficients. It gives a bit for its column, which `addBlock` needs. */
export function setCoefficient(place: number, value: number): number {
  values[place] = value * GAINS[place];
  return COLUMN_BITS[place];
}

/** For a block that is given up half-way. */
export const clearBlock = (): void => void values.fill(0);

const clampHalf = (half: number): number => Math.max(0, Math.min(255, half - BIAS));
const clampHalves = (pair: number): number => clampHalf(pair & 0xffff) | (clampHalf(pair >>> 16) << 16);

/** Adds to the four pixels of a word. `even` has the biased changes of the first and third, and `odd` those of the others. */
function addToFour(pixels: number, even: number, odd: number): number {
  const evenSums = ((pixels & LOW_BYTES) + even) | 0;
  const oddSums = (((pixels >> 8) & LOW_BYTES) + odd) | 0;
  return ((evenSums ^ BOTH_BIASES) | (oddSums ^ BOTH_BIASES)) & ~LOW_BYTES
    ? clampHalves(evenSums) | (clampHalves(oddSums) << 8)
    : (evenSums & LOW_BYTES) | ((oddSums & LOW_BYTES) << 8);
}

const pairOf = (low: number, high: number): number => low | (high << 16);

function addFlat(words: Int32Array, start: number, stride: number, kept: number): void {
  const level = (values[0] + BIAS + HALF) | 0;
  const pair = pairOf(level, level);
  values[0] = 0;
  for (let at = start, row = 0; row < 8; row++, at += stride) {
    words[at] = addToFour(words[at] & kept, pair, pair);
    words[at + 1] = addToFour(words[at + 1] & kept, pair, pair);
  }
}

/**
 * Adds the inverse DCT of the coefficients to a block of pixels, or with `isIntra` replaces them, and then forgets the
 * coefficients. `columns` has their bits. `start` and `stride` count words of four pixels.
 */
export function addBlock(columns: number, words: Int32Array, start: number, stride: number, isIntra: boolean): void {
  const kept = isIntra ? 0 : -1;
  if (columns === 0) return addFlat(words, start, stride, kept);
  values[0] += BIAS + HALF;
  // Each bit is a line to transform: 0 to 7 are the columns, of which few are in use, and 8 to 15 the rows.
  for (let lines = columns | 0xff01, to = start; lines !== 0; lines &= lines - 1) {
    const line = 31 - Math.clz32(lines & (0 - lines));
    const at = (line & 7) | ((line & 8) << 3);
    const x0 = values[at];
    const x1 = values[at + 8];
    const x2 = values[at + 16];
    const x3 = values[at + 24];
    const x4 = values[at + 32];
    const x5 = values[at + 40];
    const x6 = values[at + 48];
    const x7 = values[at + 56];
    values[at] = values[at + 8] = values[at + 16] = values[at + 24] = 0;
    values[at + 32] = values[at + 40] = values[at + 48] = values[at + 56] = 0;

    const outer = x2 + x6;
    const inner = (x2 - x6) * Math.SQRT2 - outer;
    const even0 = x0 + x4 + outer;
    const even1 = x0 - x4 + inner;
    const even2 = x0 - x4 - inner;
    const even3 = x0 + x4 - outer;
    const odd0 = x1 + x7 + (x5 + x3);
    const odd1 = (x1 - x7) * TWICE_COS_2 - (x5 - x3) * TWICE_COS_6 - odd0;
    const odd2 = (x1 + x7 - (x5 + x3)) * Math.SQRT2 - odd1;
    const odd3 = (x1 - x7) * TWICE_COS_6 + (x5 - x3) * TWICE_COS_2 - odd2;

    if (line < 8) {
      const column = 64 + line * 8;
      values[column] = even0 + odd0;
      values[column + 1] = even1 + odd1;
      values[column + 2] = even2 + odd2;
      values[column + 3] = even3 + odd3;
      values[column + 4] = even3 - odd3;
      values[column + 5] = even2 - odd2;
      values[column + 6] = even1 - odd1;
      values[column + 7] = even0 - odd0;
    } else {
      words[to] = addToFour(words[to] & kept, pairOf(even0 + odd0, even2 + odd2), pairOf(even1 + odd1, even3 + odd3));
      words[to + 1] = addToFour(
        words[to + 1] & kept,
        pairOf(even3 - odd3, even1 - odd1),
        pairOf(even2 - odd2, even0 - odd0),
      );
      to += stride;
    }
  }
}
