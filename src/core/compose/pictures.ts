import type { FileRef } from '../assets/address';
import type { Font } from '../assets/font';
import { folderOf, sameName } from '../assets/names';
import type { Picture } from '../assets/pictures';
import type { Loader } from './loader';
import { DICTIONARY, TextureSearch } from './textures';

const MOST_NEIGHBOURS = 32;

export async function withPages(font: Font, file: FileRef, loader: Loader): Promise<Font> {
  const search = new TextureSearch(
    font.pages.map(({ name }) => name),
    file.path,
    loader,
  );
  await search.lookAround('far');
  return { ...font, pages: font.pages.map(({ name }) => ({ name, texture: search.found.get(name.toLowerCase()) })) };
}

export interface Counterpart {
  path: string;
  picture: Picture;
}

/** The nearest texture of this name for each other platform, in the file's own archive or under its parent folder. */
export async function counterparts(
  file: FileRef,
  { name, platform }: Pick<Picture, 'name' | 'platform'>,
  loader: Loader,
): Promise<Counterpart[]> {
  const from = file.path.replace(/\/(pc|ps2|xbox)(?=\/[^/]*$)/i, '');
  const files = await loader.lookup.search(folderOf(from), DICTIONARY, { isLocal: true, most: MOST_NEIGHBOURS });
  const found = new Map<string, Counterpart>();
  for (const other of files.sort((a, b) => Number(sameName(b.name, file.name)) - Number(sameName(a.name, file.name)))) {
    const picture = (await loader.asset(other, 'pictures'))?.pictures.find((candidate) =>
      sameName(candidate.name, name),
    );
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
