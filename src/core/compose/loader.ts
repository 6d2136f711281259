import type { Bytes, FileRef, Origin } from '../assets/address';
import { type Asset, type AssetOf, assetOf, type Contents } from '../assets/asset';
import { BoundedCache } from '../assets/bounded-cache';
import { addressKey, type LargeEntry, type UnpackedCopy } from '../assets/large-entry';
import { ProblemError, toProblem } from '../assets/problem';
import type { Clip } from '../assets/sounds';
import { type Files, readAhead, readWhole, type Source } from '../formats/binary/source';
import type { Neighbour } from '../formats/format';
import { openAddress, UnpackedCache } from '../formats/open-address';
import { type ReadOptions, readFile } from '../formats/read-file';
import { FormatRegistry } from '../formats/registry';
import type { Lookup } from '../library/lookup';
import type { Game } from './game';
import type { FolderTextures } from './texture-index';
import { throughCopies } from './unpacked-copies';

const MB = 1 << 20;
const SMALL_FILE = MB / 2;

/** What one worker keeps from job to job. The caches are keyed by revision, and bounded in bytes. */
export class ReadingContext {
  readonly formats: FormatRegistry;
  readonly parsed = new BoundedCache<number, Contents>(32 * MB);
  readonly unpacked = new UnpackedCache(64 * MB);
  /** The lower-case names of each dictionary's textures. */
  readonly textureNames = new BoundedCache<number, Set<string>>(4 * MB);
  /** The last few folders that were searched for textures. They are counted, so that even a huge one is kept. */
  readonly folderTextures = new BoundedCache<string, FolderTextures & { version: number }>(256);

  constructor(
    readonly game: Game,
    readonly files: Files,
  ) {
    this.formats = new FormatRegistry(game.formats);
  }
}

function weightOf(asset: Asset, fileSize: number): number {
  switch (asset.kind) {
    case 'pictures':
      return asset.pictures
        .flatMap((picture) => picture.levels)
        .reduce((sum, { width, height, encoding }) => sum + width * height * (encoding === 'rgba' ? 4 : 1), fileSize);
    case 'tables':
      return asset.tables.reduce((sum, { rows, columns }) => sum + rows.length * (columns.length * 24 + 32), fileSize);
    case 'sounds':
      return asset.clips.length * 256 + fileSize / 500;
    case 'movie':
      return fileSize / 100;
    default:
      return fileSize * 2;
  }
}

/** Assets point into the bytes that they were read from, and would otherwise keep all that was read ahead alive. */
const copying = (source: Source): Source => ({
  size: source.size,
  read: async (offset, length) => (await source.read(offset, length)).slice(),
});

/** Reads files for one job. What it parses is shared with later jobs, so treat it as read-only. */
export class Loader {
  /** The revisions read. A job that reads the same ones again gives the same result. */
  readonly used = new Set<number>();
  /** The revisions whose readers asked for other files. */
  private readonly dependents = new Set<number>();
  /** Whether it was asked for a large ZIP entry that has not been unpacked. */
  lacksCopy = false;
  private readonly copies = new Map<string, ReturnType<Lookup['unpacked']>>();
  /** Each source holds on to what it read ahead, so only the last few are kept. */
  private readonly sources = new BoundedCache<Origin, Source>(3);

  constructor(
    readonly context: ReadingContext,
    readonly lookup: Lookup,
    /** A bulk job, which reads neighbouring entries in turn, reads megabytes ahead. */
    private readonly isBulk = false,
  ) {}

  get game(): Game {
    return this.context.game;
  }

  get formats(): FormatRegistry {
    return this.context.formats;
  }

  async source(file: Pick<FileRef, 'address'>): Promise<Source> {
    const open = (origin: Origin): Source => {
      const source = this.sources.get(origin) ?? readAhead(this.context.files.open(origin), this.isBulk ? 4 * MB : 0);
      return this.sources.set(origin, source, 1);
    };
    const { address, crc } = await throughCopies(file.address, (entry) => this.copyOf(entry));
    const source = await openAddress(address, { open }, this.context.unpacked);
    return crc === undefined ? source : { ...source, crc };
  }

  /** The bytes that a clip of this file is decoded from. */
  clipSource(file: FileRef, { address = file.address }: Clip): Promise<Source> {
    return this.source({ address });
  }

  async bytes(file: Pick<FileRef, 'address'>): Promise<Bytes> {
    return readWhole(await this.source(file));
  }

  /** The file as a Blob. A plain range of another Blob is sliced from it without being read. */
  async blob(file: Pick<FileRef, 'address'>): Promise<Blob> {
    const source = await this.source(file);
    await source.read(0, 1);
    const { origin, steps } = file.address;
    if (origin instanceof Blob && steps.every((step) => step.kind === 'range'))
      return steps.reduce((whole, { offset, size }) => whole.slice(offset, offset + size), origin);
    const parts: Blob[] = [];
    for (let at = 0; at < source.size; at += 8 * MB) parts.push(new Blob([await source.read(at, 8 * MB)]));
    return new Blob(parts);
  }

  /** Reads bytes that need not be in the tree, as a file of this name. */
  async readSource(name: string, source: Source, options?: ReadOptions): Promise<Contents> {
    const contents = await readFile(this.formats, name, source, options);
    this.game.interpret(contents);
    return contents;
  }

  /** Reads a file without looking in the cache or adding to it. */
  readOnce(file: FileRef, options?: ReadOptions): Promise<Contents> {
    const beside = (name: string): Promise<Neighbour> => this.neighbour(file, name);
    // A small file is fetched in one read, instead of its head and then the rest. A track is made of dozens.
    const fetched = (source: Source): Source =>
      !options && source.size <= SMALL_FILE ? readAhead(source, source.size) : source;
    return this.source(file).then(
      (source) => this.readSource(file.name, this.isBulk ? copying(source) : fetched(source), { beside, ...options }),
      (error: unknown) => ({ assets: [], warnings: [], failure: toProblem(error) }),
    );
  }

  async read(file: FileRef): Promise<Contents> {
    this.used.add(file.revision);
    return this.context.parsed.get(file.revision) ?? this.keep(file, await this.readOnce(file));
  }

  /** Puts the whole of what `readOnce` gave in the cache, so that `read` need not parse the file again. */
  keep(file: FileRef, contents: Contents): Contents {
    // A file that was read before may since have been deleted or overwritten on disk.
    if (contents.failure) this.context.parsed.forget(file.revision);
    // The cache's key says nothing of other files, which may change while this one does not.
    if (contents.failure || this.dependents.has(file.revision)) return contents;
    return this.context.parsed.set(
      file.revision,
      contents,
      contents.assets.reduce((sum, asset) => sum + weightOf(asset, file.size), 512),
    );
  }

  async asset<Kind extends Asset['kind']>(file: FileRef | undefined, kind: Kind): Promise<AssetOf<Kind> | undefined> {
    return file && assetOf(await this.read(file), kind);
  }

  private async copyOf(entry: LargeEntry): Promise<UnpackedCopy | undefined> {
    const key = addressKey(entry.address);
    const answer = this.copies.get(key) ?? this.lookup.unpacked(entry);
    this.copies.set(key, answer);
    const copy = await answer;
    if (!copy || 'origin' in copy) return copy;
    this.lacksCopy = true;
    throw new ProblemError(copy);
  }

  private async neighbour(of: FileRef, name: string): Promise<Neighbour> {
    this.dependents.add(of.revision);
    const [found] = await this.lookup.find(of.path, [name]);
    this.used.add(found?.revision ?? 0);
    if (!found) return { file: { name } };
    return { file: { name: found.name, address: found.address }, source: await this.source(found) };
  }
}
