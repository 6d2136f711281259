// Works out which texture each file that the user picked is meant for, from the names that the viewer gives when it saves.
import type { FormatCatalogue } from '../assets/catalogue';
import { baseName, itemNames, safeName, stemOf } from '../assets/names';
import type { TextureNames } from './texture-names';

/** The name of the part that a file stands for, or why the file is passed over. */
export type FileMatch = { name: string } | { reason: string };

/** What Save PNG and Save all levels put after a texture's name, and what a browser adds to a second download. */
const SAVED_ENDING = /(?: level (\d+))?(?: (R?G?B?A?))?(?: ?\(\d+\))?$/;

class Matcher {
  /** The names of the parts, by the lower-case name that Save PNG gives each texture. */
  private readonly saved: Map<string, string>;
  private readonly own: string;

  constructor(
    dictionaryName: string,
    private readonly textures: TextureNames,
    private readonly formats: FormatCatalogue,
  ) {
    this.own = safeName(dictionaryName).toLowerCase();
    const items = itemNames(textures.all.map(({ picture }) => picture));
    this.saved = new Map(
      items.map((item, index) => [safeName(`_${item}_`).slice(1, -1).toLowerCase(), textures.all[index].name]),
    );
  }

  private isDictionary(name: string): boolean {
    return this.formats.namesSupplying('texture dictionary').test(name);
  }

  isInOwnFolder(path: string): boolean {
    return path.split('/').at(-2)?.toLowerCase() === this.own;
  }

  /** Save PNG puts the names of the dictionary and its archive first: `City_CITY.TXD_road`. */
  private splitOrigin(stem: string): { origin?: string; item: string } {
    const ownAt = `_${stem.toLowerCase()}`.indexOf(`_${this.own}_`);
    const end =
      ownAt < 0
        ? [...stem.matchAll(/_/g)].find(({ index }) => this.isDictionary(stem.slice(0, index)))?.index
        : ownAt + this.own.length;
    if (end === undefined) return { item: stem };
    return { origin: ownAt < 0 ? stem.slice(0, end) : this.own, item: stem.slice(end + 1) };
  }

  match(path: string, hasOwnFolder: boolean): FileMatch {
    const fileName = baseName(path);
    const plain = this.textures.nameOfFile(fileName, this.formats);
    if (plain === undefined) return { reason: 'It is not a PNG, JPEG, TGA, BMP or DDS picture.' };
    // The folder that was picked may be another dictionary's on purpose, to copy its textures here.
    const isInOther = path.split('/').length > 2 && this.isDictionary(path.split('/').at(-2) ?? '');
    if (!this.isInOwnFolder(path) && (hasOwnFolder || isInOther))
      return { reason: 'It is outside this dictionary’s folder of the export.' };
    if (this.textures.get(plain)) return { name: plain };

    const { origin, item } = this.splitOrigin(stemOf(fileName).normalize());
    if (origin !== undefined && origin !== this.own)
      return { reason: `It was saved from ${origin}. To use it here, give it the texture’s name alone.` };
    const exact = origin && this.saved.get(item.toLowerCase());
    if (exact) return { name: exact };
    if (/ UV layout(?: ?\(\d+\))?$/.test(item))
      return { reason: 'It is a UV layout. Give it the name of its texture.' };

    const [ending = '', level, channels] = SAVED_ENDING.exec(item) ?? [];
    const name = this.saved.get(item.slice(0, item.length - ending.length).toLowerCase());
    // Without such a sign that the viewer saved it, `road B` or `road (2)` is a new texture.
    if (name === undefined || (origin === undefined && level === undefined)) return { name: item };
    if (channels)
      return { reason: `It holds only the channels ${channels} of ${name}. Save it again with all four on.` };
    if (Number(level) > 0) return { reason: `It is mip level ${level} of ${name}. Those are made from level 0.` };
    return { name };
  }
}

/** `paths` start with the folder that was picked, if one was. The result is in their order. */
export function matchFiles(
  paths: string[],
  dictionaryName: string,
  textures: TextureNames,
  formats: FormatCatalogue,
): FileMatch[] {
  const matcher = new Matcher(dictionaryName, textures, formats);
  const hasOwnFolder = paths.some((path) => matcher.isInOwnFolder(path));
  const matches = paths.map((path) => matcher.match(path, hasOwnFolder));
  const counts = new Map<string, number>();
  for (const match of matches)
    if ('name' in match) counts.set(match.name.toLowerCase(), (counts.get(match.name.toLowerCase()) ?? 0) + 1);
  return matches.map((match) =>
    'name' in match && counts.get(match.name.toLowerCase()) !== 1
      ? { reason: `Another file is for ${match.name} too. Keep only one of them.` }
      : match,
  );
}
