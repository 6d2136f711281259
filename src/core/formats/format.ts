import type { Bytes } from '../assets/address';
import type { FileKind } from '../assets/archive';
import type { Asset, Contents } from '../assets/asset';
import type { Problem } from '../assets/problem';
import type { Reader } from './binary/reader';
import type { Source } from './binary/source';

/** What a format is recognised from. */
export interface Probe {
  name: string;
  size: number;
  head: Bytes;
  /** The u32 at `offset`, or -1 past the end of `head`. */
  word: (offset: number) => number;
}

export interface FormatFile {
  name: string;
  source: Source;
  probe: Probe;
  warn(problem: Problem): void;
  /** A reader of this range, or of the whole file. */
  reader(offset?: number, size?: number): Promise<Reader>;
  /** A reader of bytes unpacked from the file, whose offsets are not the file's. */
  unpacked(bytes: Bytes): Reader;
}

export interface Format {
  id: string;
  label: string;
  kind: FileKind;
  /** The names that such files have. */
  names: RegExp;
  /** What lies between the parts that its reader visits, where that is by design. */
  gapName?: string;
  /** Left out where content cannot tell. */
  hasSignature?(probe: Probe): boolean;
  /** Other files may pass its signature test by chance, so it is tried after the formats with strong signatures. */
  hasWeakSignature?: boolean;
  read(file: FormatFile): Promise<Asset[]>;
  /** Writes all that was read back into the file, by the writers that edits use. The check expects the same bytes. */
  rewrite?(bytes: Bytes, contents: Contents): Bytes | Promise<Bytes>;
}

/** For a format that needs the whole file at once. */
export const whole =
  (read: (reader: Reader, name: string) => Asset | Asset[]): Format['read'] =>
  async (file) =>
    [read(await file.reader(), file.name)].flat();
