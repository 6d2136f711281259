import type { FileRef } from '../assets/address';
import { baseName, folderOf, stemOf } from '../assets/names';
import { type AlphaKind, type Picture } from '../assets/pictures';
import type { SceneTexture } from '../assets/scene';
import { alphaKind } from '../formats/codecs/pixels';
import { inPlatformOrder, prefixOf, sharedPathOf } from '../library/platform-order';
import type { Loader } from './loader';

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
  /** The files that were read, by path. */
  readonly searched = new Map<string, FileRef>();
  /** As the materials spell them, by lower-case name. */
  readonly wanted: Map<string, string>;

  constructor(
    names: string[],
    /** The path of the file that asks. */
    private readonly from: string,
    private readonly loader: Loader,
  ) {
    this.wanted = new Map(names.filter(Boolean).map((name) => [name.toLowerCase(), name]));
  }

  take(pictures: Picture[], path: string): void {
    for (const picture of pictures) {
      const key = picture.name.toLowerCase();
      if (this.wanted.delete(key)) this.found.set(key, sceneTexture(picture, path));
    }
  }

  async lookIn(list: () => Promise<FileRef[]>): Promise<void> {
    if (this.wanted.size === 0) return;
    const files = await list();
    const loose = this.loader.formats.namesSupplying('loose texture');
    for (const file of await forPlatformOf(this.from, files, this.loader)) {
      if (this.wanted.size === 0) return;
      const names = loose.test(file.name)
        ? new Set([stemOf(file.name).toLowerCase()])
        : this.loader.context.textureNames.get(file.revision);
      if (names && ![...this.wanted.keys()].some((name) => names.has(name))) continue;
      const pictures = (await this.loader.asset(file, 'pictures'))?.pictures ?? [];
      this.loader.context.textureNames.set(
        file.revision,
        new Set(pictures.map(({ name }) => name.toLowerCase())),
        100 + pictures.length * 64,
      );
      this.searched.set(file.path, file);
      this.take(pictures, file.path);
    }
  }

  /** The dictionaries of the file's own archive or folder, then the game's shared ones, then, if `far`, all the rest. */
  async lookAround(reach: Reach): Promise<void> {
    const { from } = this;
    const { lookup, game, formats } = this.loader;
    const [dictionaries, loose] = [
      formats.namesSupplying('texture dictionary'),
      formats.namesSupplying('loose texture'),
    ];
    // HOUSE.TXD is the likeliest dictionary for HOUSE.DFF, and for HOUSE3.DFF.
    const sharedFolderOf = (path: string): string => folderOf(sharedPathOf(path, game));
    const isNamesake = (file: FileRef): number =>
      Number(
        sharedFolderOf(file.path) === sharedFolderOf(from) &&
          baseName(from).toLowerCase().startsWith(stemOf(file.name).toLowerCase()),
      );
    await this.lookIn(async () =>
      (await lookup.search(from, dictionaries, { isLocal: true })).sort((a, b) => isNamesake(b) - isNamesake(a)),
    );
    await this.lookIn(() => lookup.search(from, game.textures.shared, { most: 64 }));
    await this.lookIn(() => lookup.search(from, loose, { isLocal: true }));
    for (const name of game.textures.supplied) this.wanted.delete(name);
    if (reach === 'near') return;
    await this.lookIn(() => lookup.search(from, dictionaries));
    await this.lookIn(() => lookup.search(from, loose));
  }
}
