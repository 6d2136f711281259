// Turns a picture into the levels of a PC texture.
import * as v from 'valibot';
import type { Level, Picture, RgbaLevel, UnpackedLevel } from '../assets/pictures';
import { sameBytes } from '../formats/binary/writer';
import { alphaKind, mipChain, toRgba } from '../formats/codecs/pixels';
import { depthOf } from '../formats/renderware/textures/pc-dictionary';
import { toIndexed } from './quantise';
import { DEPTHS, type Depth, type Storage } from './texture-part';

export const LARGEST_SIDE = 4096;

/** The value of a texture's part. It holds only the choices that differ from `defaultStorage`. */
export const storageChoices = v.strictObject(
  {
    depth: v.exactOptional(v.picklist(DEPTHS, 'Its depth must be 4, 8 or 32.')),
    levels: v.exactOptional(
      v.message(v.pipe(v.number(), v.integer(), v.minValue(1)), 'Its levels must be a whole number from 1 up.'),
    ),
    keepsAlpha: v.exactOptional(v.boolean('Its keepsAlpha must be true or false.')),
  },
  'Its value may have only depth, levels and keepsAlpha.',
);

const isSameSize = (a: Level, b: Level): boolean => a.width === b.width && a.height === b.height;

export const hasSamePixels = (a: Level, b: Level): boolean =>
  isSameSize(a, b) && sameBytes(toRgba(a).data, toRgba(b).data);

/** Another program's filter or palette differs from ours by less than this, as a root mean square out of 255. */
const MOST_FILTER_ERROR = 12;

/** Whether two levels look alike. The colour of a clear pixel does not count. */
export function hasClosePixels(a: Level, b: Level): boolean {
  if (!isSameSize(a, b)) return false;
  const [one, other] = [toRgba(a).data, toRgba(b).data];
  const seen = (data: typeof one, at: number): number => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (seen(one, at) - seen(other, at)) ** 2;
  return sum <= one.length * MOST_FILTER_ERROR ** 2;
}

/** How many levels there are from this size down to one pixel. */
export const mostLevels = ({ width, height }: Level): number => 32 - Math.clz32(Math.max(width, height));

/** A texture is stored as the one that it replaces was. A new one is 32-bit, with every mip level. */
export function defaultStorage(picture: Level, old: Picture | undefined): Storage {
  const keepsCount = old && (isSameSize(picture, old.levels[0]) || old.levels.length === 1);
  return {
    depth: old ? depthOf(old.levels[0]) : 32,
    levels: keepsCount ? old.levels.length : mostLevels(picture),
    keepsAlpha: true,
  };
}

export const couldKeepAlpha = (picture: Level, old: Picture | undefined): boolean =>
  old !== undefined && alphaKind(picture) === 'opaque' && alphaKind(old.levels[0]) !== 'opaque';

/** The pixels of the largest level, before any quantising. */
export function topLevel(picture: Level, old: Picture | undefined, keepsAlpha: boolean): RgbaLevel {
  const top = toRgba(picture);
  if (!old || !keepsAlpha || !couldKeepAlpha(top, old)) return top;
  const [{ width, height }, data, source] = [top, top.data.slice(), toRgba(old.levels[0])];
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y * source.height) / height) * source.width;
    for (let x = 0; x < width; x++)
      data[(y * width + x) * 4 + 3] = source.data[(row + Math.floor((x * source.width) / width)) * 4 + 3];
  }
  return { ...top, data };
}

export function atDepth(level: RgbaLevel, depth: Depth, old: Picture | undefined): UnpackedLevel {
  const oldTop = old?.levels[0];
  return depth === 32
    ? level
    : toIndexed(level, 1 << depth, oldTop?.encoding === 'indexed' ? oldTop.palette : undefined);
}

/** Whether `old` already has the picture's pixels, and is stored in this way. */
export function isStoredAlready(picture: Level, old: Picture | undefined, storage: Storage): boolean {
  return (
    old?.levels.length === storage.levels &&
    depthOf(old.levels[0]) === storage.depth &&
    hasSamePixels(topLevel(picture, old, storage.keepsAlpha), old.levels[0])
  );
}

export const newLevels = (picture: Level, old: Picture | undefined, storage: Storage): UnpackedLevel[] =>
  mipChain(topLevel(picture, old, storage.keepsAlpha), storage.levels).map((level) =>
    atDepth(level, storage.depth, old),
  );
