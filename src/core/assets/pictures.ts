import type { Bytes, FileRef } from './address';

export type DxtVariant = 1 | 3 | 5;

/** Rows run from the top, without padding. Colours are straight RGBA; an index takes one byte. */
type Pixels = { width: number; height: number; data: Bytes } & (
  | { encoding: 'rgba' }
  | { encoding: 'indexed'; palette: Bytes }
  | { encoding: 'dxt'; variant: DxtVariant; isOpaque?: boolean }
);

/** A mark that exists only in types. It is how `Sendable` recognises a level that may be lazy. */
declare const lazy: unique symbol;

/** One mip level. Reading its `data` may unpack it, and so may sending it to another thread. */
export type Level = Pixels & { [lazy]?: boolean };

/** A level whose `data` is known to be in memory already. */
export type UnpackedLevel = Pixels & { [lazy]?: false };

/** The same type, but with every level in it required to be unpacked. A value that holds a lazy one does not fit. */
export type Sendable<Value> = unknown extends Value
  ? Value
  : Value extends Pixels
    ? Value & UnpackedLevel
    : Value extends ArrayBufferView | Blob | ((...values: never[]) => unknown)
      ? Value
      : Value extends ReadonlyMap<infer Key, infer Item>
        ? ReadonlyMap<Key, Sendable<Item>>
        : { [Key in keyof Value]: Sendable<Value[Key]> };

/** Makes a level whose pixels are unpacked when they are first read, so that listing a dictionary decodes nothing. */
export function lazyLevel<Shape extends { width: number; height: number; encoding: Level['encoding'] }>(
  shape: Shape,
  unpack: () => Bytes,
): Shape & { data: Bytes; [lazy]?: true } {
  let data: Bytes | undefined;
  return {
    ...shape,
    get data() {
      data ??= unpack();
      return data;
    },
  };
}

/** Gives the data of `count` rows, from the row `top` down. If they are to be used at once, it may reuse memory for them. */
export type RowReader = (top: number, count: number, isUsedAtOnce?: boolean) => Bytes;

/** The levels that can unpack some rows without the rest. */
export const rowReaders = new WeakMap<Level, RowReader>();

/** Makes a lazy level that can also be gone through a few rows at a time, so that a huge one need never be whole in memory. */
export function levelByRows(
  shape: { width: number; height: number } & ({ encoding: 'rgba' } | { encoding: 'indexed'; palette: Bytes }),
  readRows: RowReader,
): Level {
  const level: Level = lazyLevel(shape, () => {
    // Once it is whole after all, its rows need no more unpacking.
    rowReaders.delete(level);
    return readRows(0, shape.height);
  });
  rowReaders.set(level, readRows);
  return level;
}

/** A rectangle of a level's pixels. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The width or height of a mip level, given that of the largest. */
export const mipSize = (side: number, level: number): number => Math.max(1, side >> Math.min(level, 31));

export type RgbaLevel = Extract<UnpackedLevel, { encoding: 'rgba' }>;

/** Names one level of one of a file's pictures, so that a worker can be asked for its pixels. */
export interface LevelRef {
  file: FileRef;
  /** The picture's index in the file. */
  picture: number;
  /** A mip level, or a TIM drawn with one of its palettes. */
  level: number | { paletteRow: number; shows: 'level' | 'semiTransparent' };
  width: number;
  height: number;
}

export type Platform = 'PC' | 'PS2' | 'Xbox' | 'Direct3D 8' | 'Direct3D 9' | 'PlayStation' | 'Image file';
export type AlphaKind = 'opaque' | 'cut-out' | 'blended';

/** A texture or a picture file. `Picture<LevelRef>` describes one without holding its pixels. */
export interface Picture<Image = Level> {
  name: string;
  platform: Platform;
  /** How the file stores a pixel, in words. */
  depth: string;
  /** Largest first. */
  levels: Image[];
  /** RenderWare's filter and addressing modes, in one word: see `splitSampler`. */
  sampler?: number;
  /** The name of the texture's mask. */
  mask?: string;
  /** A TIM with each of its palettes, and with white where the semi-transparency bit is set. */
  paletteRows?: { level: Image; semiTransparent: Image }[];
}

export interface Pictures<Image = Level> {
  kind: 'pictures';
  pictures: Picture<Image>[];
  /** A dictionary exports as a folder of named pictures even when it holds one. */
  isDictionary: boolean;
}

/** Describes the picture at index `picture` of `file`, without unpacking any of it. */
export function describePicture(
  { levels, paletteRows, ...facts }: Picture,
  file: FileRef,
  picture: number,
): Picture<LevelRef> {
  const refOf = ({ width, height }: Level, level: LevelRef['level']): LevelRef => ({
    file,
    picture,
    level,
    width,
    height,
  });
  return {
    ...facts,
    levels: levels.map(refOf),
    paletteRows: paletteRows?.map(({ level, semiTransparent }, paletteRow) => ({
      level: refOf(level, { paletteRow, shows: 'level' }),
      semiTransparent: refOf(semiTransparent, { paletteRow, shows: 'semiTransparent' }),
    })),
  };
}

/** The names of RenderWare's filter modes and addressing modes, by number. */
export const FILTERS = [
  'none',
  'nearest',
  'linear',
  'nearest, nearest mip',
  'linear, nearest mip',
  'nearest, blended mips',
  'trilinear',
];
export const ADDRESSING = ['none', 'wrap', 'mirror', 'clamp', 'border'];

/** A V mode of 0 means the same mode as U. */
export function splitSampler(word: number): { filter: number; u: number; v: number } {
  const u = (word >> 8) & 15;
  return { filter: word & 0xff, u, v: (word >> 12) & 15 || u };
}

/** The smallest level that still fills `size` pixels. */
export function nearestLevel<Image extends { width: number; height: number }>(
  { levels }: { levels: Image[] },
  size: number,
): Image {
  return levels.findLast((level) => Math.max(level.width, level.height) >= size) ?? levels[0];
}
