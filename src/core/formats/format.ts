import type { Bytes, NamedAddress } from '../assets/address';
import type { Member } from '../assets/archive';
import { type Asset, assetOf, type Contents } from '../assets/asset';
import type { FormatDescription } from '../assets/catalogue';
import type { Problem } from '../assets/problem';
import type { Reader, Span } from './binary/reader';
import type { Source } from './binary/source';

/** What a format is recognised from. */
export interface Probe {
  name: string;
  size: number;
  /** The first few kilobytes. */
  head: Bytes;
  /** The u32 at `offset`, or -1 past the end of `head`. */
  word: (offset: number) => number;
  source: Source;
  /** A probe of the rest of the file from `offset`, with a longer head if wanted. Asking twice costs only one read. */
  from: (offset: number, headSize?: number) => Promise<Probe>;
}

/** A file that lies beside the one being read. It has no `source` if it is not open. */
export interface Neighbour {
  /** For a `Stretch`, by which a member takes bytes from this file. */
  file: NamedAddress;
  source?: Source;
}

/** The file that a format is asked to read. */
export interface FormatFile {
  name: string;
  source: Source;
  probe: Probe;
  warn(problem: Problem): void;
  /** Marks the file as failed. Unlike throwing, it still lets `read` return what there is to show. */
  fail(problem: Problem): void;
  /** A reader of this range, or of the whole file. */
  reader(offset?: number, size?: number): Promise<Reader>;
  /** A reader of bytes unpacked from the file, whose offsets are not the file's. */
  unpacked(bytes: Bytes): Reader;
  /** Finds another file by name, for an archive that is spread over several. */
  beside(name: string): Promise<Neighbour>;
  /** Lists other bytes as an archive, of whatever format they prove to be. */
  listOther(name: string, source: Source): Promise<Contents>;
}

/** An entry of the new archive: one of the old by its index, with or without new content, or a new one. */
export interface RepackedEntry {
  name: string;
  index?: number;
  content?: Blob;
}

/** How a scan finds a file of some format inside a file of unknown format. */
export interface Embedded {
  firstWord: number;
  /** Ends the name of what is found, so it should have the format's extension. */
  name: string;
  /** The length of the file that `bytes` begin with, if they do. It may be longer than `bytes`. */
  lengthOf(bytes: Bytes): number | undefined;
}

/** Everything that the viewer knows about one format. No other folder keeps a list of ids or extensions. */
export interface Format extends FormatDescription {
  /** Tests the head. Leave it out where content cannot tell, and the name will decide. */
  hasSignature?(probe: Probe): boolean;
  /** A second test, which may read past the head. It is skipped if a file's name and head agree on another format. */
  hasDistantSignature?(probe: Probe): Promise<boolean>;
  /** Other files may pass its signature test by chance, so it is tried after the formats with strong signatures. */
  hasWeakSignature?: boolean;
  read(file: FormatFile): Promise<Asset[]>;
  /** Writes all that was read back into the file, by the writers that edits use. The check expects the same bytes. */
  rewrite?(bytes: Bytes, contents: Contents): Bytes | Promise<Bytes>;
  /** Whether a file that was read as a related format also holds what this one is for, as a run of chunks may. */
  isFoundIn?(contents: Contents): boolean;
  /** The parts of a file that `read` points at without visiting them, for the Bytes view. */
  unvisitedSpans?(contents: Contents): Span[];
  /** What the Bytes view calls the gaps between those parts and the fields, where gaps are by design. */
  gapName?: string;
  /** A larger file would have too many fields for the Bytes view, so it is shown as one span of this name. */
  traceLimit?: { largestSize: number; spanName: string };
  embedded?: Embedded;
  /** Which of the game's `editors` changes its parts. Without one, such a file can only be replaced whole. */
  editor?: string;
  /** For an archive: the same archive with these entries. Bytes that were not edited stay as they are. */
  repack?: (original: Blob, members: Member[], entries: RepackedEntry[]) => Promise<Blob>;
}

/** The `unvisitedSpans` of an archive that stores each member in one piece. */
export const memberSpans = (contents: Contents): Span[] =>
  assetOf(contents, 'archive')?.members.map(({ name, offset = 0, size }) => ({ name, offset, size })) ?? [];

/** For a format that needs the whole file at once. */
export const whole =
  (read: (reader: Reader, name: string) => Asset | Asset[]): Format['read'] =>
  async (file) =>
    [read(await file.reader(), file.name)].flat();
