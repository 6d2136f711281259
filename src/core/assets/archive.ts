import type { Step } from './address';
import type { Problem } from './problem';

/**
 * What a name suggests that a file holds. It picks the icon; content decides the rest. An `archive` has a table, and is
 * listed when it is opened; one that is `packed` must be read whole, and is listed when it is needed.
 */
export type FileKind =
  'archive' | 'packed' | 'movie' | 'picture' | 'font' | 'model' | 'motion' | 'sound' | 'table' | 'text' | 'unknown';

export interface Member {
  /** The name as it is stored. It may include folders, separated by either kind of slash. */
  name: string;
  size: number;
  steps: Step[];
  offset?: number;
  hash?: number;
  /** Damage that the archive shows, but the member's own bytes may not. */
  problem?: Problem;
}

/** The files that a disc is kept in, by name. */
export interface DiscFiles {
  sheet: string;
  /** Those that are open. The first shows the whole disc in the tree. */
  images: string[];
  /** Whether every file that the sheet names is open. */
  isWhole: boolean;
}

export interface Archive {
  kind: 'archive';
  members: Member[];
  /** What its header says, for the panel. */
  facts?: Record<string, string>;
  /** Set where its format can pack it again. An export unpacks it into `folder`, with the file that packing needs. */
  repacking?: { folder: string; manifestName: string; manifest: string };
  /** Its members are what a scan found inside a file of unknown format. */
  isScanned?: boolean;
  /** Another file in the tree has the same members, as a CUE sheet's BIN does, so they must not be counted twice. */
  isAlias?: boolean;
  /** Set where its members are those that a CUE sheet lays out. */
  disc?: DiscFiles;
}
