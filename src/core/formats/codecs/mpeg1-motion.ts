import type { Planes } from './planes';

/** Copies a square from half-pixel offsets. With `isSecond`, it averages with what is there. */
function predictSquare(
  from: Uint8ClampedArray,
  to: Uint8ClampedArray,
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
  if (start + shift < 0 || end - stride + side + shift + across + below > from.length) return;
  for (let row = start; row < end; row += stride) {
    if (across + below === 0 && !isSecond) for (let at = row; at < row + side; at++) to[at] = from[at + shift];
    else {
      for (let at = row, source = row + shift; at < row + side; at++, source++) {
        const value =
          (from[source] + from[source + across] + from[source + below] + from[source + below + across] + 2) >> 2;
        to[at] = isSecond ? (to[at] + value + 1) >> 1 : value;
      }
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
  predictSquare(from.data[0], to.data[0], to.blockAt(column, row, 0), to.stride, 16, right, down, isSecond);
  for (let plane = 1; plane < 3; plane++) {
    predictSquare(
      from.data[plane],
      to.data[plane],
      to.blockAt(column, row, 4),
      to.stride >> 1,
      8,
      (right / 2) | 0,
      (down / 2) | 0,
      isSecond,
    );
  }
}
