import type { FileRef } from '../assets/address';
import type { Part } from '../compose/part-editor';
import type { ChangeSet, Hash, Target } from './change';

/** A part that a mod's file holds for another file of the game, as a GLB holds a texture for its dictionary. */
export interface OfferedPart {
  /** That other file's path in the tree. */
  path: string;
  kind: string;
  name: string;
  content: Blob;
  hash: Hash;
}

/** One file or entry of the game, with all that a mod holds for it. */
export interface ImportRequest {
  target: Target;
  original?: FileRef;
  /** The whole file, in the game's own format. */
  whole?: FileRef;
  converted: { suffix: string; file: FileRef }[];
  /** From mod.json. */
  parts: Part[];
  offered?: OfferedPart[];
  /** The hash of the original that the mod was made against. */
  madeAgainst?: Hash;
}

/** `notes` say what was passed over and why, each by the suffix of its file. */
export type Imported = ChangeSet & { notes: [suffix: string, reason: string][]; offered?: OfferedPart[] };
