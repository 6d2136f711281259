// The library's public types. This file imports nothing, so that it is all that the package needs to declare.

/** Files in memory or in a browser: those of a file picker, or contents by path, with `/` between folders. */
export type FileSet = Iterable<File> | Record<string, Blob | Uint8Array>;

/** What a file's name suggests that it holds. */
export type EntryKind =
  | 'folder'
  | 'archive'
  | 'packed'
  | 'picture'
  | 'font'
  | 'model'
  | 'motion'
  | 'sound'
  | 'movie'
  | 'table'
  | 'text'
  | 'unknown';

/** A folder, a file, or a file inside an archive. */
export interface ListedEntry {
  /** It starts with the name of what was opened, and runs on into archives: `Mashed/TOASTART/TRACKS/City.piz/CITY.TXD`. */
  path: string;
  name: string;
  kind: EntryKind;
  /** In bytes. */
  size: number;
}

export interface ConvertOptions {
  /** Leaves out everything else, including the files that would only be copied. */
  only?: ('pictures' | 'sounds' | 'models' | 'tables' | 'movies')[];
  /** The format of models and tracks. The default is `glb`. */
  models?: 'glb' | 'obj';
}

export interface ConvertedFile {
  /** Laid out as in the page's export, and safe to write beneath a folder on Windows, macOS and Linux. */
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Something that went wrong with one file, and did not stop the others. */
export interface FileProblem {
  path: string;
  /** A note is something that the game as it was shipped has too, such as a missing texture. */
  level: 'error' | 'note';
  message: string;
}

export interface Converted {
  files: ConvertedFile[];
  problems: FileProblem[];
}

/** What `open` gives. Its paths ignore letter case, and one that names nothing is an error. It needs no closing. */
export interface OpenedFiles {
  /** What could not be opened: a broken link, say, or an archive whose table is damaged. */
  readonly problems: FileProblem[];
  /** The entry at `path` and everything beneath it, inside archives too. Without a path, all that was opened. */
  list(path?: string): ListedEntry[];
  /** The exact bytes of a file, unpacked from whatever archives hold it. It rejects if they fail their ZIP's checksum. */
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /**
   * Turns a file, or all the files beneath a path, into PNG, GLB, WAV, CSV and JSON. What has no conversion is copied.
   * The results are all in memory at once, so convert a whole game a part at a time.
   */
  convert(path: string, options?: ConvertOptions): Promise<Converted>;
}
