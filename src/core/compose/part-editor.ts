import type { Bytes, FileRef } from '../assets/address';
import type { Contents } from '../assets/asset';
import { sameBytes } from '../formats/binary/writer';
import type { Loader } from './loader';

/** The smallest thing in a file that can be changed on its own, such as a texture or a string, with its new value. */
export interface Part {
  /** What the user calls such a thing: `texture`, `string`, `number`. */
  kind: string;
  /** Tells it from the others of its kind in the file, ignoring case. The user reads it too. */
  name: string;
  /** Anything that JSON can hold. It may come from a stranger's mod, so an editor must check its shape. */
  value?: unknown;
  /** An ordinary file, such as a PNG. */
  content?: Bytes;
}

/** A file that has been read, for an editor to work on. */
export interface EditedFile {
  name: string;
  bytes: Bytes;
  contents: Contents;
  loader: Loader;
  /** Which edition of the game it belongs to, if that is known. */
  edition?: string;
}

/** A file of a mod that stands for parts of a game's file. `suffix` follows that file's path: `/road.png`, `.csv`. */
export interface ConvertedFile {
  suffix: string;
  bytes: Bytes;
}

/** Says that a part or a file is passed over, and why, in a sentence that tells the user what to do. */
export type Skip<Thing> = (thing: Thing, reason: string) => void;

/** Where a file lies in the open game, for an import that also has parts for other files, as a GLB has textures. */
export interface ImportPlace {
  file: FileRef;
  /** Gives a part to another file. It becomes a change only if that file's original differs from it. */
  offer(other: FileRef, part: Part): void;
}

/** Changes the parts of one kind of file. A format names its editor, and the page and mods use it alike. */
export interface PartEditor {
  /** The file with these parts. Every other byte stays, and the same parts always give the same bytes. */
  apply(file: EditedFile, parts: Part[], skip: Skip<Part>): Bytes | Promise<Bytes>;
  /** Whether the file already is as the part would make it. */
  isUnchanged(file: EditedFile, part: Part): boolean | Promise<boolean>;
  /** The parts that turn `before` into `after`. Undefined where parts cannot say all that differs. */
  compare(before: EditedFile, after: EditedFile): Part[] | undefined | Promise<Part[] | undefined>;
  /** Reads files that are laid out as a Converted export of `original` is. It may give parts that change nothing. */
  import(
    original: EditedFile,
    files: ConvertedFile[],
    skip: Skip<ConvertedFile>,
    place?: ImportPlace,
  ): Part[] | Promise<Part[]>;
  /** The other way round. What no file can say stays in `rest`, without content, and goes into mod.json. */
  export(original: EditedFile, parts: Part[]): ExportedParts | Promise<ExportedParts>;
}

export interface ExportedParts {
  files: ConvertedFile[];
  rest: Part[];
}

/** For `compare`: the parts, if they give exactly the bytes of `after`. */
export async function ifExact(
  editor: PartEditor,
  before: EditedFile,
  after: EditedFile,
  parts: Part[],
): Promise<Part[] | undefined> {
  return sameBytes(await editor.apply(before, parts, () => undefined), after.bytes) ? parts : undefined;
}
