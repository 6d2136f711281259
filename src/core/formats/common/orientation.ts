import type { Bytes } from '../../assets/address';
import type { RowReader } from '../../assets/pictures';

function flipRows(rows: Bytes, height: number): Bytes {
  const [size, turned] = [rows.length / height, new Uint8Array(rows.length)];
  for (let y = 0; y < height; y++) turned.set(rows.subarray(y * size, (y + 1) * size), (height - 1 - y) * size);
  return turned;
}

/** Reads the rows of pixels that are all in memory. What it gives shares their bytes. */
export const rowsIn =
  (pixels: Bytes, height: number): RowReader =>
  (top, count) =>
    pixels.subarray((top * pixels.length) / height, ((top + count) * pixels.length) / height);

/** Reads from the top the rows that are stored from the bottom. */
export const flipped =
  (readRows: RowReader, height: number): RowReader =>
  (top, count) =>
    flipRows(readRows(height - top - count, count), count);

/** How a file's pixels lie, where that is not in rows from the top left. */
export interface Orientation {
  /** What is stored as a row is a column of the picture. */
  isTransposed?: boolean;
  /** The first pixel stored is at the picture's right. */
  startsRight: boolean;
  startsAtBottom: boolean;
}

interface Pixels {
  width: number;
  height: number;
  data: Bytes;
}

/** Puts pixels of any whole number of bytes into rows from the top left. */
export function upright(stored: Pixels, { isTransposed, startsRight, startsAtBottom }: Orientation): Pixels {
  const [width, height] = isTransposed ? [stored.height, stored.width] : [stored.width, stored.height];
  let { data } = stored;
  if (isTransposed || startsRight) {
    const size = data.length / (width * height);
    data = new Uint8Array(data.length);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const column = startsRight ? width - 1 - x : x;
        const from = (isTransposed ? column * height + y : y * width + column) * size;
        for (let byte = 0; byte < size; byte++) data[to++] = stored.data[from + byte];
      }
    }
  }
  return { width, height, data: startsAtBottom ? flipRows(data, height) : data };
}
