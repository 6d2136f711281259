import type { Entry } from './entry';

/** How a game arranges its files. This half of `Game` needs only the tree, so the page can use it without any reader. */
export interface GameLayout {
  /** What the game puts before a name when it opens a file, in the order that it tries them, such as `pc/`. */
  searchPrefixes: string[];
  /** Whether a plain folder stands for the archive that it was extracted from. */
  isExtractedArchive(folder: Entry): boolean;
  /** The game folder that `entry` is in. */
  installationOf(entry: Entry): Entry | undefined;
  /** Which edition of the game that folder holds, if anything tells. */
  editionOf(entry: Entry): string | undefined;
}
