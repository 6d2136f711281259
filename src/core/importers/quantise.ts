// Fits a picture to a palette. Mods are quantised whenever they are applied, so the result must be the same everywhere:
// nothing here is random, and the arithmetic is only of the kinds that every JavaScript engine rounds alike.
import type { Bytes } from '../assets/address';
import type { RgbaLevel, UnpackedLevel } from '../assets/pictures';
import { bytesOf } from '../formats/binary/writer';
import { wordsOf } from '../formats/codecs/pixels';
import { ColourCells } from './quantise-cells';
import { fitPalette } from './quantise-palette';

/** The picture's colours in the order that they appear, or undefined if there are more than `most`. */
export function coloursOf({ data }: RgbaLevel, most: number): number[] | undefined {
  const pixels = wordsOf(data);
  const colours = new Set<number>();
  for (let at = 0; at < pixels.length; at++)
    if (pixels[at] !== pixels[at - 1] && colours.add(pixels[at]).size > most) return undefined;
  return [...colours];
}

interface Indexed {
  colours: ArrayLike<number>;
  indices: Bytes;
}

function indexExactly(pixels: Uint32Array, colours: number[]): Indexed {
  const indexOf = new Map(colours.map((colour) => [colour, colours.indexOf(colour)]));
  const indices = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++)
    indices[at] = pixels[at] === pixels[at - 1] ? indices[at - 1] : (indexOf.get(pixels[at]) ?? 0);
  return { colours, indices };
}

function quantise(data: Bytes, size: number): Indexed {
  const pixels = new Int32Array(data.buffer, data.byteOffset, data.length >> 2);
  const cells = new ColourCells(pixels);
  const { palette, entryOfCell } = fitPalette(cells, size);
  const indices = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at];
    indices[at] =
      at > 0 && pixel === pixels[at - 1] ? indices[at - 1] : palette.nearest(pixel, entryOfCell[cells.cellOf(pixel)]);
  }
  return { colours: palette.colours, indices };
}

/**
 * The picture with a palette of `size` entries. It is exact if its colours fit, and in the `old` palette's order if that has
 * them all. Otherwise alpha 0 and 255 still stay exact, and no other alpha becomes either.
 */
export function toIndexed(level: RgbaLevel, size: number, old?: Bytes): UnpackedLevel {
  const own = coloursOf(level, size);
  const known = old ? [...wordsOf(old).subarray(0, size)] : [];
  const { colours, indices } = own
    ? indexExactly(wordsOf(level.data), own.every((colour) => known.includes(colour)) ? known : own)
    : quantise(level.data, size);
  const palette = new Uint32Array(size);
  palette.set(colours);
  return { encoding: 'indexed', width: level.width, height: level.height, data: indices, palette: bytesOf(palette) };
}
