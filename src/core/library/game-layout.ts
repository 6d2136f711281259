import type { Entry } from './entry';

/** Where an install keeps the originals and its record, beside the game's data folders. It is not shown in the tree. */
export const INSTALL_FOLDER = 'mashed-viewer';

/** How a game arranges its files. This half of `Game` needs only the tree, so the page can use it without any reader. */
export interface GameLayout {
  /** The folders at the top of a game folder that hold its data. A mod changes nothing outside them. */
  dataFolders: string[];
  /** The name of the file that lets a folder be packed as one of the game's archives. */
  archiveManifest: string;
  /** What the game puts before a name when it opens a file, in the order that it tries them, such as `pc/`. */
  searchPrefixes: string[];
  /** The one of those that belongs to the platform whose game `entry` is in. That game tries it first. */
  platformPrefixOf(entry: Entry): string;
  /** Whether a plain folder stands for the archive that it was extracted from. */
  isExtractedArchive(folder: Entry): boolean;
  /** The game folder that `entry` is in. */
  installationOf(entry: Entry): Entry | undefined;
  /** Which edition of the game that folder holds, if anything tells. */
  editionOf(entry: Entry): string | undefined;
}
