import { buildPaletteSync, utils } from 'image-q';
import type { Bytes } from '../assets/address';
import type { RgbaLevel, UnpackedLevel } from '../assets/pictures';
import { bytesOf } from '../formats/binary/writer';
import { wordsOf } from '../formats/codecs/pixels';

/** Clear, partly clear and opaque pixels are quantised apart, so that alpha 0 and 255 stay exact. */
const alphaClass = (pixel: number): number => (pixel >>> 24 === 0 ? 0 : pixel >>> 24 === 255 ? 2 : 1);

function distance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 32; shift += 8) sum += (((a >>> shift) & 255) - ((b >>> shift) & 255)) ** 2;
  return sum;
}

function reduce(pixels: Uint32Array<ArrayBuffer>, kind: number, most: number): number[] {
  const distinct = new Set(pixels);
  if (distinct.size <= most) return [...distinct];
  // The quantiser ignores the colour of clear pixels.
  const visible = pixels.map((pixel) => (kind === 0 ? pixel | 0xff000000 : pixel));
  const palette = buildPaletteSync([utils.PointContainer.fromUint32Array(visible, visible.length, 1)], {
    colors: most,
    // Wu's method is the better one, but takes half a second however few the pixels.
    paletteQuantization: pixels.length > most * 8 ? 'wuquant' : 'rgbquant',
    colorDistanceFormula: 'euclidean',
  });
  return palette
    .getPointContainer()
    .getPointArray()
    .map(({ uint32 }) => (kind === 1 ? uint32 : ((uint32 & 0xffffff) | (kind === 2 ? 0xff000000 : 0)) >>> 0));
}

function paletteFor(pixels: Uint32Array<ArrayBuffer>, size: number): number[] {
  const classes = [0, 1, 2].map((kind) => pixels.filter((pixel) => alphaClass(pixel) === kind));
  // Colour under alpha 0 only bleeds into its neighbours, so it gets a smaller share.
  const weights = classes.map(({ length }, kind) => (kind === 0 ? length / 8 : length));
  const total = weights[0] + weights[1] + weights[2];
  return classes.flatMap((members, kind) =>
    reduce(members, kind, 1 + Math.floor(((size - 3) * weights[kind]) / total)),
  );
}

export const colourCount = ({ data }: RgbaLevel): number => new Set(wordsOf(data)).size;

/** Exact if its colours fit `size` entries, and in the `old` palette's order if that has them all. */
export function toIndexed({ width, height, data }: RgbaLevel, size: number, old?: Bytes): UnpackedLevel {
  const pixels = wordsOf(data);
  const distinct = [...new Set(pixels)];
  const known = old ? [...wordsOf(old)] : [];
  const colours =
    distinct.length > size
      ? paletteFor(pixels, size)
      : distinct.every((pixel) => known.includes(pixel))
        ? known
        : distinct;
  const nearest = (pixel: number): number => {
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    for (let index = 0; index < colours.length; index++) {
      const apart = distance(pixel, colours[index]) + (alphaClass(colours[index]) === alphaClass(pixel) ? 0 : 1e6);
      if (apart < least) [best, least] = [index, apart];
    }
    return best;
  };
  const indexOf = new Map(distinct.map((pixel) => [pixel, nearest(pixel)]));
  const palette = new Uint32Array(size);
  palette.set(colours);
  return {
    encoding: 'indexed',
    width,
    height,
    data: Uint8Array.from(pixels, (pixel) => indexOf.get(pixel) ?? 0),
    palette: bytesOf(palette),
  };
}
