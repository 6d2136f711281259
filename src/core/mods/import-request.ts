import type { FileRef } from '../assets/address';
import type { Part } from '../compose/part-editor';
import type { ChangeSet, Hash, Target } from './change';

/** One file or entry of the game, with all that a mod holds for it. */
export interface ImportRequest {
  target: Target;
  original?: FileRef;
  /** The whole file, in the game's own format. */
  whole?: FileRef;
  converted: { suffix: string; file: FileRef }[];
  /** From mod.json. */
  parts: Part[];
  /** The hash of the original that the mod was made against. */
  madeAgainst?: Hash;
}

/** `notes` say what was passed over and why, each by the suffix of its file. */
export type Imported = ChangeSet & { notes: [suffix: string, reason: string][] };
