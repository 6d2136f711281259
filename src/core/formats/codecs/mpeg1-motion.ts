// Motion compensation. It works on four pixels at a time, as the bytes of one word.
import type { Planes } from './planes';

/** The mean of each byte, rounded up. */
const meanOfTwo = (a: number, b: number): number => ((a | b) - (((a ^ b) >> 1) & 0x7f7f7f7f)) | 0;

/** The top six and the bottom two bits of the bytes are summed apart, so that no byte carries into the next. */
function meanOfFour(a: number, b: number, c: number, d: number): number {
  const tops = ((a >> 2) & 0x3f3f3f3f) + ((b >> 2) & 0x3f3f3f3f) + ((c >> 2) & 0x3f3f3f3f) + ((d >> 2) & 0x3f3f3f3f);
  const bottoms = (a & 0x03030303) + (b & 0x03030303) + (c & 0x03030303) + (d & 0x03030303) + 0x02020202;
  return (tops + ((bottoms >> 2) & 0x03030303)) | 0;
}

/** `across` and `below` are the steps to the pixels that these lie half-way to, or 0. */
function fourPixelsAt(view: DataView, at: number, across: number, below: number): number {
  const near = view.getInt32(at, true);
  if ((across | below) === 0) return near;
  const far = view.getInt32(at + across + below, true);
  return across === 0 || below === 0
    ? meanOfTwo(near, far)
    : meanOfFour(near, view.getInt32(at + 1, true), view.getInt32(at + below, true), far);
}

/** Copies a square from half-pixel offsets. With `isSecond`, it averages with what is there. */
function predictSquare(
  { view, size }: Planes,
  to: Int32Array,
  start: number,
  stride: number,
  side: number,
  right: number,
  down: number,
  isSecond: boolean,
): void {
  const across = right & 1;
  const below = (down & 1) * stride;
  const shift = (down >> 1) * stride + (right >> 1);
  const end = start + side * stride;
  // A damaged vector may point outside the picture.
  if (start + shift < 0 || end - stride + side + shift + across + below > size) return;
  for (let left = start; left < start + side; left += 8) {
    for (let at = left; at < end; at += stride) {
      const first = fourPixelsAt(view, at + shift, across, below);
      const second = fourPixelsAt(view, at + shift + 4, across, below);
      const word = at >> 2;
      to[word] = isSecond ? meanOfTwo(to[word], first) : first;
      to[word + 1] = isSecond ? meanOfTwo(to[word + 1], second) : second;
    }
  }
}

export function predictMacroblock(
  from: Planes,
  to: Planes,
  column: number,
  row: number,
  right: number,
  down: number,
  isSecond: boolean,
): void {
  const { words, stride } = to;
  predictSquare(from, words, to.blockAt(column, row, 0), stride, 16, right, down, isSecond);
  for (let block = 4; block < 6; block++)
    predictSquare(
      from,
      words,
      to.blockAt(column, row, block),
      stride >> 1,
      8,
      (right / 2) | 0,
      (down / 2) | 0,
      isSecond,
    );
}
