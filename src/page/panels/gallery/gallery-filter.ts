import { hasWords } from '../../../core/assets/names';
import { archiveOf } from '../../../core/library/entry';
import type { GalleryItem } from './gallery-items';

/** The archive, dictionary or folder that is printed under a tile. */
export const originOf = ({ entry, item }: GalleryItem): string =>
  (archiveOf(entry) ?? (item === undefined ? entry.parent : entry))?.name ?? '';

/**
 * Whether the lower-case words find a tile. Anything that is printed under it does, and so does its file's name. Its size
 * and platform count only as whole words, or "road 2" would find every road that is 256 wide.
 */
export function hasTileWords(tile: GalleryItem, words: string[]): boolean {
  const { entry, name, width, height, platform = '' } = tile;
  const facts =
    tile.item === undefined
      ? []
      : [`${width}`, `${height}`, `${width}x${height}`, `${width}×${height}`, '×', '·', platform.toLowerCase()];
  const rest = words.filter((word) => !facts.includes(word));
  return rest.length === 0 || hasWords(`${name} ${entry.name} ${originOf(tile)}`, `${entry.path}/${name}`, rest);
}
