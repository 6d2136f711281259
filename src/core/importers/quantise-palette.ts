// Chooses a palette: the colours are cut into boxes, worst box first, and then a few rounds of k-means move the entries.
import { alphaClass, averageOf, type ColourCells } from './quantise-cells';

const ROUNDS = 2;
/** A search starts from an entry that is nearly right, and looks only at this many of that entry's neighbours. */
const NEIGHBOURS = 12;
const FAR = 1 << 30;

/** The square of the distance between two pixels. */
function distance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  const alpha = (a >>> 24) - (b >>> 24);
  return red * red + green * green + blue * blue + alpha * alpha;
}

const sumOf = (pixel: number): number => (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255) + (pixel >>> 24);

class Palette {
  /** Each entry's neighbours in its own alpha class, nearest first, as their distance × 256 + their index. */
  private readonly neighbours: Int32Array;

  constructor(readonly colours: Int32Array) {
    this.neighbours = new Int32Array(colours.length * NEIGHBOURS).fill(FAR);
    const bySum = colours.map((colour, entry) => (sumOf(colour) << 8) | entry).sort();
    for (let place = 0; place < colours.length; place++) this.findNeighbours(bySum, place);
  }

  /** Looks outwards from an entry's place in the order of their sums, until no entry that is left can be near enough. */
  private findNeighbours(bySum: Int32Array, place: number): void {
    const { colours, neighbours } = this;
    const [entry, sum] = [bySum[place] & 255, bySum[place] >> 8];
    const [colour, first, last] = [colours[entry], entry * NEIGHBOURS, (entry + 1) * NEIGHBOURS - 1];
    for (let below = place - 1, above = place + 1; below >= 0 || above < bySum.length; ) {
      const goesUp = below < 0 || (above < bySum.length && (bySum[above] >> 8) - sum < sum - (bySum[below] >> 8));
      const next = bySum[goesUp ? above++ : below--];
      // Four channels whose sums differ by `gap` are at least half of it apart.
      const gap = (next >> 8) - sum;
      if (gap * gap > 4 * (neighbours[last] >> 8)) return;
      const other = next & 255;
      const item = (distance(colour, colours[other]) << 8) | other;
      if (item > neighbours[last] || alphaClass(colours[other]) !== alphaClass(colour)) continue;
      let at = last;
      for (; at > first && neighbours[at - 1] > item; at--) neighbours[at] = neighbours[at - 1];
      neighbours[at] = item;
    }
  }

  nearest(pixel: number, guess: number): number {
    const { colours, neighbours } = this;
    let best = guess;
    let least = distance(pixel, colours[guess]);
    // An entry that is over twice as far from the guess as the pixel is cannot be nearer to the pixel.
    const bound = (least * 4) << 8;
    for (let at = guess * NEIGHBOURS, end = at + NEIGHBOURS; at < end && neighbours[at] < bound; at++) {
      const entry = neighbours[at] & 255;
      const apart = distance(pixel, colours[entry]);
      if (apart < least) {
        best = entry;
        least = apart;
      }
    }
    return best;
  }
}

/** Cells that will share an entry, with their squared error, and the channel and value at which to cut them. */
interface Box {
  members: Uint16Array;
  error: number;
  shift: number;
  middle: number;
}

function boxOf(members: Uint16Array, { colours, sums }: ColourCells): Box {
  const box = { members, error: 0, shift: 0, middle: 0 };
  let widest = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    let [total, sum, squares] = [0, 0, 0];
    // Values are counted from the first, so that a channel in which all are equal has an error of exactly 0.
    const origin = (colours[members[0]] >> shift) & 255;
    for (let at = 0; at < members.length; at++) {
      const value = ((colours[members[at]] >> shift) & 255) - origin;
      const weight = sums[members[at] * 5 + 4];
      total += weight;
      sum += value * weight;
      squares += value * value * weight;
    }
    const error = squares - (sum * sum) / total;
    box.error += error;
    if (error > widest) [widest, box.shift, box.middle] = [error, shift, origin + sum / total];
  }
  return box;
}

function halvesOf({ members, shift, middle }: Box, cells: ColourCells): Box[] {
  let lower = 0;
  for (let at = 0; at < members.length; at++) {
    const cell = members[at];
    if (((cells.colours[cell] >> shift) & 255) > middle) continue;
    members[at] = members[lower];
    members[lower++] = cell;
  }
  return [boxOf(members.subarray(0, lower), cells), boxOf(members.subarray(lower), cells)];
}

function cutIntoBoxes(cells: ColourCells, most: number): Box[] {
  const all = new Uint16Array(cells.count).map((_, cell) => cell);
  const boxes = [0, 1, 2]
    .map((kind) => all.filter((cell) => alphaClass(cells.colours[cell]) === kind))
    .filter(({ length }) => length > 0)
    .map((members) => boxOf(members, cells));
  while (boxes.length < most) {
    const worst = boxes.reduce((a, b) => (b.error > a.error ? b : a));
    if (worst.error === 0) break;
    boxes.splice(boxes.indexOf(worst), 1, ...halvesOf(worst, cells));
  }
  return boxes;
}

/** The average of each entry's cells. An entry that has lost them all keeps its colour. */
function centres(cells: ColourCells, entryOfCell: Uint8Array, colours: Int32Array): Palette {
  const sums = new Float64Array(colours.length * 5);
  for (let cell = 0; cell < cells.count; cell++)
    for (let item = 0; item < 5; item++) sums[entryOfCell[cell] * 5 + item] += cells.sums[cell * 5 + item];
  return new Palette(colours.map((colour, entry) => (sums[entry * 5 + 4] > 0 ? averageOf(sums, entry) : colour)));
}

/** At most `size` colours, where `size` is from 3 to 256, and the entry that suits each cell. */
export function fitPalette(cells: ColourCells, size: number): { palette: Palette; entryOfCell: Uint8Array } {
  const boxes = cutIntoBoxes(cells, size);
  const entryOfCell = new Uint8Array(cells.count);
  for (const [entry, { members }] of boxes.entries()) for (const cell of members) entryOfCell[cell] = entry;
  let palette = centres(cells, entryOfCell, new Int32Array(boxes.length));
  for (let round = 0; round < ROUNDS; round++) {
    for (let cell = 0; cell < cells.count; cell++)
      entryOfCell[cell] = palette.nearest(cells.colours[cell], entryOfCell[cell]);
    palette = centres(cells, entryOfCell, palette.colours);
  }
  return { palette, entryOfCell };
}
