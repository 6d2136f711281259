import type { Bytes } from './address';

/** The extensions of ordinary picture files that can serve as a texture. */
export const PICTURE_EXTENSIONS = ['png', 'bmp', 'dds', 'tga', 'jpg', 'jpeg'];
export const LOOSE_PICTURE = new RegExp(`\\.(${PICTURE_EXTENSIONS.join('|')})$`, 'i');

export type DxtVariant = 1 | 3 | 5;

/** Rows run from the top, without padding. Colours are straight RGBA; an index takes one byte. */
export type Level = { width: number; height: number; data: Bytes } & (
  | { encoding: 'rgba' }
  | { encoding: 'indexed'; palette: Bytes }
  | { encoding: 'dxt'; variant: DxtVariant; isOpaque?: boolean }
);

/** A level whose pixels are unpacked when they are first read, so that listing a dictionary decodes nothing. */
export function lazyLevel<Shape extends { width: number; height: number; encoding: Level['encoding'] }>(
  shape: Shape,
  unpack: () => Bytes,
): Shape & { data: Bytes } {
  let data: Bytes | undefined;
  return {
    ...shape,
    get data() {
      data ??= unpack();
      return data;
    },
  };
}

export const mipSize = (side: number, level: number): number => Math.max(1, side >> Math.min(level, 31));

export type RgbaLevel = Extract<Level, { encoding: 'rgba' }>;
export type Platform = 'PC' | 'PS2' | 'Xbox' | 'Direct3D 8' | 'Direct3D 9' | 'PlayStation' | 'Image file';
export type AlphaKind = 'opaque' | 'cut-out' | 'blended';

export interface Picture {
  name: string;
  platform: Platform;
  /** How the file stores a pixel, in words. */
  depth: string;
  /** Largest first. */
  levels: Level[];
  sampler?: number;
  mask?: string;
  /** A TIM with each of its palettes, and with white where the semi-transparency bit is set. */
  paletteRows?: { level: Level; semiTransparent: Level }[];
}

export interface Pictures {
  kind: 'pictures';
  pictures: Picture[];
  /** A dictionary exports as a folder of named pictures even when it holds one. */
  isDictionary: boolean;
}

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

export function splitSampler(word: number): { filter: number; u: number; v: number } {
  const u = (word >> 8) & 15;
  return { filter: word & 0xff, u, v: (word >> 12) & 15 || u };
}

/** The smallest level that still fills `size` pixels. */
export function nearestLevel({ levels }: Pick<Picture, 'levels'>, size: number): Level {
  return levels.findLast((level) => Math.max(level.width, level.height) >= size) ?? levels[0];
}
