import type { Bytes, FileRef } from '../assets/address';
import { type Asset, type AssetOf, assetOf, type Contents } from '../assets/asset';
import { BoundedCache } from '../assets/bounded-cache';
import { toProblem } from '../assets/problem';
import { blobSource, readAhead, readWhole, type Source } from '../formats/binary/source';
import { openAddress } from '../formats/open-address';
import { type ReadOptions, readFile } from '../formats/read-file';
import type { Lookup } from '../library/lookup';

const MB = 1 << 20;
const parsed = new BoundedCache<number, Contents>(32 * MB);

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

/** One job's way to files. What it parses is shared with later jobs, so treat it as read-only. */
export class Loader {
  /** The revisions read. A job that reads the same ones again gives the same result. */
  readonly used = new Set<number>();
  /** Each holds what it read ahead, so only the last few stay. */
  private readonly sources = new BoundedCache<Blob, Source>(3);

  constructor(
    readonly lookup: Lookup,
    /** A bulk job, which reads neighbouring entries in turn, reads megabytes ahead. */
    private readonly isBulk = false,
  ) {}

  source({ address }: Pick<FileRef, 'address'>): Promise<Source> {
    return openAddress(address, (blob) => {
      const source = this.sources.get(blob) ?? readAhead(blobSource(blob), this.isBulk ? 4 * MB : 0);
      return this.sources.set(blob, source, 1);
    });
  }

  async bytes(file: Pick<FileRef, 'address'>): Promise<Bytes> {
    return readWhole(await this.source(file));
  }

  /** A plain range is not read, only pointed at. */
  async blob(file: Pick<FileRef, 'address'>): Promise<Blob> {
    const source = await this.source(file);
    await source.read(0, 1);
    const { blob, steps } = file.address;
    if (steps.every((step) => step.kind === 'range'))
      return steps.reduce((whole, { offset, size }) => whole.slice(offset, offset + size), blob);
    const parts: Blob[] = [];
    for (let at = 0; at < source.size; at += 8 * MB) parts.push(new Blob([await source.read(at, 8 * MB)]));
    return new Blob(parts);
  }

  /** Reads past the cache, and leaves nothing in it. */
  readOnce(file: FileRef, options?: ReadOptions): Promise<Contents> {
    return this.source(file).then(
      (source) => readFile(file.name, this.isBulk ? copying(source) : source, options),
      (error: unknown) => ({ assets: [], warnings: [], failure: toProblem(error) }),
    );
  }

  async read(file: FileRef): Promise<Contents> {
    this.used.add(file.revision);
    const known = parsed.get(file.revision);
    if (known) return known;
    const contents = await this.readOnce(file);
    if (contents.failure) return contents;
    return parsed.set(
      file.revision,
      contents,
      contents.assets.reduce((sum, asset) => sum + weightOf(asset, file.size), 512),
    );
  }

  async asset<Kind extends Asset['kind']>(file: FileRef | undefined, kind: Kind): Promise<AssetOf<Kind> | undefined> {
    return file && assetOf(await this.read(file), kind);
  }
}
