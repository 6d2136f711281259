import type { Bytes } from '../../assets/address';
import { type DxtVariant, type Level, lazyLevel, levelByRows, type RowReader } from '../../assets/pictures';
import { type ColourLayout, unpackColours } from '../codecs/colour-layouts';
import { dxtSize } from '../codecs/dxt';
import { bandsOf } from '../codecs/pixels';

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

/** A level whose colours are stored in a layout other than RGBA's. */
export const colourLevel = (readRows: RowReader, layout: ColourLayout, width: number, height: number): Level =>
  levelByRows({ encoding: 'rgba', width, height }, (top, count) => unpackColours(readRows(top, count), layout));

/** Programs that have no alpha often leave its bits at zero, which does not mean that the picture is invisible. */
export function hasAnyAlpha(level: Level): boolean {
  for (const { data } of bandsOf(level)) for (let at = 3; at < data.length; at += 4) if (data[at] > 0) return true;
  return false;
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
