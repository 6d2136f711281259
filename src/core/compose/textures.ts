import type { FileRef } from '../assets/address';
import { assetOf } from '../assets/asset';
import { groupBy } from '../assets/group-by';
import { stemOf } from '../assets/names';
import { type AlphaKind, type Picture } from '../assets/pictures';
import type { SceneTexture } from '../assets/scene';
import { alphaKind } from '../formats/codecs/pixels';
import type { FolderAround } from '../library/lookup';
import { inPlatformOrder, prefixOf } from '../library/platform-order';
import type { Loader } from './loader';
import { type FolderTextures, indexTextures, type TextureIndex } from './texture-index';

/** `near` is where the game looks. `far` goes on through everything else that is open, which takes longer. */
export type Reach = 'near' | 'far';

const alphaKinds = new WeakMap<Picture, AlphaKind>();

export function sceneTexture(picture: Picture, path: string): SceneTexture {
  const alpha = alphaKinds.get(picture) ?? alphaKind(picture.levels[0]);
  alphaKinds.set(picture, alpha);
  return { picture, alpha, path };
}

/** Puts first what suits the file at `from`: the platform whose folder it lies in, or else that of its game. */
export async function forPlatformOf(from: string, files: FileRef[], { game, lookup }: Loader): Promise<FileRef[]> {
  if (!files.some(({ path }) => prefixOf(path, game))) return files;
  return inPlatformOrder(files, prefixOf(from, game) || (await lookup.platformPrefix(from)), game);
}

/** Finds pictures by name, each in the first file that has it. */
export class TextureSearch {
  readonly found = new Map<string, SceneTexture>();
  /** The files that textures were taken from, by path. */
  readonly searched = new Map<string, FileRef>();
  /** As the materials spell them, by lower-case name. */
  readonly wanted: Map<string, string>;
  /** Matches the picture files that can serve as textures. */
  private readonly loose: RegExp;

  constructor(
    names: string[],
    /** The path of the file that asks. */
    private readonly from: string,
    private readonly loader: Loader,
  ) {
    this.wanted = new Map(names.filter(Boolean).map((name) => [name.toLowerCase(), name]));
    this.loose = loader.formats.namesSupplying('loose texture');
  }

  take(pictures: Picture[], path: string): void {
    for (const picture of pictures) {
      const key = picture.name.toLowerCase();
      if (this.wanted.delete(key)) this.found.set(key, sceneTexture(picture, path));
    }
  }

  /** The dictionaries of the file's own archive or folder, then the game's shared ones, then, if `far`, all the rest. */
  async lookAround(reach: Reach): Promise<void> {
    if (this.wanted.size === 0) return;
    const { from } = this;
    const { lookup, game, formats } = this.loader;
    const dictionaries = formats.namesSupplying('texture dictionary');
    const [everywhere, platformPrefix] = await Promise.all([lookup.foldersAround(from), lookup.platformPrefix(from)]);
    const local = everywhere.filter(({ isLocal }) => isLocal);
    const prefix = prefixOf(from, game) || platformPrefix;
    await this.lookIn(local, dictionaries, prefix, true);
    await this.lookIn(everywhere, game.textures.shared, prefix);
    await this.lookIn(local, this.loose, prefix);
    for (const name of game.textures.supplied) this.wanted.delete(name);
    if (reach === 'near') return;
    await this.lookIn(everywhere, dictionaries, prefix);
    await this.lookIn(everywhere, this.loose, prefix);
  }

  /** Files that are meant for another platform come after all others, however near they are. */
  private async lookIn(
    folders: FolderAround[],
    pattern: RegExp,
    prefix: string,
    namesakesFirst = false,
  ): Promise<void> {
    const outermost = namesakesFirst ? folders.at(-1) : undefined;
    for (const group of ['usable', 'foreign'] as const) {
      if (outermost && this.wanted.size > 0)
        for (const file of (await this.indexOf(outermost, pattern, prefix))[group].namesakesOf(this.from))
          await this.takeFrom(file, [...this.wanted.keys()]);
      for (const folder of folders)
        if (this.wanted.size > 0) await this.takeIndexed((await this.indexOf(folder, pattern, prefix))[group]);
    }
  }

  private async indexOf({ path, version }: FolderAround, pattern: RegExp, prefix: string): Promise<FolderTextures> {
    const { context, lookup, game } = this.loader;
    const key = [path, pattern, prefix].join('\n');
    const known = context.folderTextures.get(key);
    if (known?.version === version) return known;
    const indexes = indexTextures(await lookup.within(path, pattern), prefix, game);
    return context.folderTextures.set(key, { ...indexes, version }, 1);
  }

  /** A file may prove to be damaged or unreadable, and then the next one that has the name is tried. */
  private async takeIndexed(index: TextureIndex): Promise<void> {
    for (let skipped = 0; this.wanted.size > 0; skipped++) {
      const held: { name: string; holder: FileRef }[] = [];
      for (const name of this.wanted.keys()) {
        const holder = await index.holderOf(name, skipped, (file) => this.namesOf(file));
        if (holder) held.push({ name, holder });
      }
      if (held.length === 0) return;
      for (const [holder, own] of groupBy(held, (item) => item.holder))
        await this.takeFrom(
          holder,
          own.map(({ name }) => name),
        );
    }
  }

  private async takeFrom(file: FileRef, names: string[]): Promise<void> {
    if (names.length === 0) return;
    const held = await this.namesOf(file);
    const taken = new Set(names.filter((name) => held?.has(name)));
    if (taken.size === 0) return;
    this.searched.set(file.path, file);
    const pictures = (await this.loader.asset(file, 'pictures'))?.pictures ?? [];
    this.take(
      pictures.filter(({ name }) => taken.has(name.toLowerCase())),
      file.path,
    );
  }

  private async namesOf(file: FileRef): Promise<Set<string> | undefined> {
    if (this.loose.test(file.name)) return new Set([stemOf(file.name).toLowerCase()]);
    const { textureNames } = this.loader.context;
    const known = textureNames.get(file.revision);
    if (known) return known;
    const contents = await this.loader.read(file);
    if (contents.failure?.kind === 'unreadable') return undefined;
    const names = new Set(assetOf(contents, 'pictures')?.pictures.map(({ name }) => name.toLowerCase()));
    return textureNames.set(file.revision, names, 100 + names.size * 64);
  }
}
