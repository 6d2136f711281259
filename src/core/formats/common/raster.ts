import type { Bytes } from '../../assets/address';
import { type DxtVariant, type Level, lazyLevel } from '../../assets/pictures';
import { type ColourLayout, unpackColours } from '../codecs/colour-layouts';
import { dxtSize } from '../codecs/dxt';

/** How Direct3D, the Xbox and DDS files store a level's pixels. */
export type PixelFormat = { variant: DxtVariant; isOpaque?: boolean } | { palette: Bytes } | { layout: ColourLayout };

/** DXT2 and DXT4 are laid out as 3 and 5, with their colours already multiplied by alpha. */
export const DXT_BY_CODE: Partial<Record<string, DxtVariant>> = { DXT1: 1, DXT2: 3, DXT3: 3, DXT4: 5, DXT5: 5 };

export function depthText(format: PixelFormat): string {
  if ('variant' in format) return `DXT${format.variant}`;
  return 'layout' in format ? format.layout.label : `${format.palette.length > 64 ? 8 : 4}-bit indexed`;
}

export function levelSize(format: PixelFormat, width: number, height: number): number {
  return 'variant' in format
    ? dxtSize(format.variant, width, height)
    : width * height * ('layout' in format ? format.layout.bytes : 1);
}

/** `stored` gives the level's bytes in rows, or in blocks. */
export function levelOf(format: PixelFormat, width: number, height: number, stored: () => Bytes): Level {
  if ('layout' in format)
    return lazyLevel({ encoding: 'rgba', width, height }, () => unpackColours(stored(), format.layout));
  const copy = (): Bytes => stored().slice();
  return 'variant' in format
    ? lazyLevel({ encoding: 'dxt', width, height, ...format }, copy)
    : lazyLevel({ encoding: 'indexed', width, height, ...format }, copy);
}
