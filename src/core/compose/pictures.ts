import type { FileRef } from '../assets/address';
import type { Font } from '../assets/font';
import { folderOf, sameName } from '../assets/names';
import { describePicture, type LevelRef, type Picture } from '../assets/pictures';
import { prefixOf } from '../library/platform-order';
import type { Loader } from './loader';
import { TextureSearch } from './textures';

const MOST_NEIGHBOURS = 32;

async function describeNamed(file: FileRef, name: string, loader: Loader): Promise<Picture<LevelRef> | undefined> {
  const pictures = (await loader.asset(file, 'pictures'))?.pictures ?? [];
  const index = pictures.findIndex((picture) => sameName(picture.name, name));
  return index < 0 ? undefined : describePicture(pictures[index], file, index);
}

export async function withPages(font: Font, file: FileRef, loader: Loader): Promise<Font> {
  const search = new TextureSearch(
    font.pages.map(({ name }) => name),
    file.path,
    loader,
  );
  await search.lookAround('far');
  const pages = font.pages.map(async ({ name }) => {
    const holder = search.searched.get(search.found.get(name.toLowerCase())?.path ?? '');
    return { name, atlas: holder && (await describeNamed(holder, name, loader))?.levels[0] };
  });
  return { ...font, pages: await Promise.all(pages) };
}

export interface Counterpart {
  path: string;
  picture: Picture<LevelRef>;
}

/** The nearest texture of this name for each other platform, in the file's own archive or under its parent folder. */
export async function counterparts(
  file: FileRef,
  { name, platform }: Pick<Picture, 'name' | 'platform'>,
  loader: Loader,
): Promise<Counterpart[]> {
  // A platform's folder counts as its parent, so that the other platforms' folders are searched too.
  const folder = folderOf(file.path);
  const isForPlatform = prefixOf(file.path, loader.game) !== '';
  const dictionaries = loader.formats.namesSupplying('texture dictionary');
  const files = await loader.lookup.search(isForPlatform ? folderOf(folder) : folder, dictionaries, {
    isLocal: true,
    most: MOST_NEIGHBOURS,
  });
  const found = new Map<string, Counterpart>();
  for (const other of files.sort((a, b) => Number(sameName(b.name, file.name)) - Number(sameName(a.name, file.name)))) {
    const picture = await describeNamed(other, name, loader);
    if (picture && picture.platform !== platform && !found.has(picture.platform))
      found.set(picture.platform, { path: other.path, picture });
  }
  return [...found.values()];
}

/** The entry that holds each of these textures, by lower-case name. */
export async function locateTextures(file: FileRef, names: string[], loader: Loader): Promise<Map<string, string>> {
  const search = new TextureSearch(names, file.path, loader);
  await search.lookAround('far');
  return new Map(Array.from(search.found, ([name, { path }]) => [name, path]));
}
