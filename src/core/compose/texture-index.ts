import type { FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, stemOf } from '../assets/names';
import type { GameLayout } from '../library/game-layout';
import { inPlatformOrder, prefixOf, sharedPathOf } from '../library/platform-order';

/** Gives the lower-case names of a file's textures. */
export type NamesOf = (file: FileRef) => Promise<Set<string>>;

const MOST_READ_AT_ONCE = 16;

/**
 * Tells which of some files is the first to have a texture. It reads them only as far as it must, and only once, so the
 * models of a folder share the cost of looking through its dictionaries.
 */
export class TextureIndex {
  private readonly holders = new Map<string, FileRef[]>();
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

  /** The first file that has a texture, after passing over `skipped` of them. */
  async holderOf(name: string, skipped: number, namesOf: NamesOf): Promise<FileRef | undefined> {
    while (!this.holders.get(name)?.[skipped] && this.readCount < this.files.length)
      await (this.reading ??= this.readOn(namesOf).finally(() => (this.reading = undefined)));
    return this.holders.get(name)?.[skipped];
  }

  /** A texture is mostly in one of the first files. The longer the search has been, the more are read side by side. */
  private async readOn(namesOf: NamesOf): Promise<void> {
    const count = Math.min(MOST_READ_AT_ONCE, 1 + (this.readCount >> 4));
    const files = this.files.slice(this.readCount, this.readCount + count);
    for (const [at, names] of (await Promise.all(files.map(namesOf))).entries())
      for (const name of names) if (!this.holders.get(name)?.push(files[at])) this.holders.set(name, [files[at]]);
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
