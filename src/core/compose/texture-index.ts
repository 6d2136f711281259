import type { FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, stemOf } from '../assets/names';
import type { GameLayout } from '../library/game-layout';
import { inPlatformOrder, prefixOf, sharedPathOf } from '../library/platform-order';

/** Gives the lower-case names of a file's textures, or nothing if the file cannot be read just now. */
export type NamesOf = (file: FileRef) => Promise<Set<string> | undefined>;

const MOST_READ_AT_ONCE = 16;

/**
 * Tells which of some files is the first to have a texture. It reads them only as far as it must, and only once, so the
 * models of a folder share the cost of looking through its dictionaries.
 */
export class TextureIndex {
  private readonly holders = new Map<string, FileRef[]>();
  /** These could not be read, as a locked file cannot. A later search may fare better, so each counts as having every name. */
  private readonly unread: FileRef[] = [];
  private readonly byStem: Map<string, FileRef[]>;
  private readCount = 0;
  private reading: Promise<void> | undefined;

  constructor(
    private readonly files: FileRef[],
    private readonly layout: GameLayout,
  ) {
    this.byStem = groupBy(files, ({ path }) => stemOf(sharedPathOf(path, layout)));
  }

  /** The files beside a model that its name starts with, the longest first: HOUSE3.TXD, then HOUSE.TXD for HOUSE3.DFF. */
  namesakesOf(model: string): FileRef[] {
    const path = sharedPathOf(model, this.layout);
    return baseName(path)
      .split('')
      .flatMap((_, cut) => this.byStem.get(path.slice(0, path.length - cut)) ?? []);
  }

  /** The first file that may have a texture, after passing over `skipped` of them. */
  async holderOf(name: string, skipped: number, namesOf: NamesOf): Promise<FileRef | undefined> {
    while (!this.holdersOf(name)[skipped] && this.readCount < this.files.length)
      await (this.reading ??= this.readOn(namesOf).finally(() => (this.reading = undefined)));
    return this.holdersOf(name).at(skipped);
  }

  private holdersOf(name: string): FileRef[] {
    return this.holders.get(name) ?? this.unread;
  }

  /** A texture is mostly in one of the first files. The longer the search has been, the more are read side by side. */
  private async readOn(namesOf: NamesOf): Promise<void> {
    const count = Math.min(MOST_READ_AT_ONCE, 1 + (this.readCount >> 4));
    const files = this.files.slice(this.readCount, this.readCount + count);
    for (const [at, names] of (await Promise.all(files.map(namesOf))).entries()) {
      if (!names) this.unread.push(files[at]);
      for (const name of names ?? this.holders.keys()) {
        const holders = this.holders.get(name) ?? [...this.unread];
        holders.push(files[at]);
        this.holders.set(name, holders);
      }
    }
    this.readCount += files.length;
  }
}

/** The files of one folder that supply textures: those that a platform uses, and those that are meant for others. */
export type FolderTextures = Record<'usable' | 'foreign', TextureIndex>;

export function indexTextures(files: FileRef[], ownPrefix: string, layout: GameLayout): FolderTextures {
  const groups = groupBy(inPlatformOrder(files, ownPrefix, layout), ({ path }) =>
    ['', ownPrefix].includes(prefixOf(path, layout)),
  );
  const [usable, foreign] = [true, false].map((isUsable) => new TextureIndex(groups.get(isUsable) ?? [], layout));
  return { usable, foreign };
}
