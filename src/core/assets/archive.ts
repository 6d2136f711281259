import type { Step } from './address';
import type { Problem } from './problem';

/**
 * What a name suggests that a file holds. It picks the icon; content decides the rest. An `archive` has a table, and is
 * listed when it is opened; one that is `packed` must be read whole, and is listed when it is needed.
 */
export type FileKind =
  'archive' | 'packed' | 'movie' | 'picture' | 'font' | 'model' | 'motion' | 'sound' | 'table' | 'text' | 'unknown';

export interface Member {
  /** As stored: it may hold folders, with either slash. */
  name: string;
  size: number;
  steps: Step[];
  offset?: number;
  hash?: number;
  /** Damage that the archive shows, but the member's own bytes may not. */
  problem?: Problem;
}

export interface PizHeader {
  version: number;
  /** The four filler bytes after the count, in hex. */
  tail: string;
}

export interface Archive {
  kind: 'archive';
  members: Member[];
  piz?: PizHeader;
  /** Its members are what a scan found inside a file of unknown format. */
  isScanned?: boolean;
  /** Its members are those of this other file, from this offset on: a CUE sheet's data track. */
  pointsAt?: { name: string; offset: number };
}

/** The games copy a PIZ's table into a buffer of this many entries without checking. */
export const PIZ_ENTRY_LIMITS = { 'Drive to Survive': 128, 'Fully Loaded': 256 } as const;
export type Game = keyof typeof PIZ_ENTRY_LIMITS;
