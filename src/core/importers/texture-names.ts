// What a dictionary's textures are called in a mod, and which of them a file stands for.
import type { FormatCatalogue } from '../assets/catalogue';
import { safeName, stemOf } from '../assets/names';
import type { Level, Picture } from '../assets/pictures';
import { ExportPaths } from '../exporters/export-plan';

const LONGEST_NAME = 31;

/** A texture of a dictionary, under the names that a Converted export gives it. */
export interface NamedTexture<Image = Level> {
  /** The name of its part. It differs from the texture's own where that is repeated, or unsafe for a file. */
  name: string;
  fileName: string;
  picture: Picture<Image>;
  /** Its number among the textures that have exactly its own name. */
  nth: number;
}

/** A Mac spells an accented file name as letter and accent, which must still match. */
const keyOf = (name: string): string => name.normalize().toLowerCase();

export class TextureNames<Image = Level> {
  readonly all: NamedTexture<Image>[];
  private readonly byName: Map<string, NamedTexture<Image>>;
  private readonly byFileName: Map<string, NamedTexture<Image>>;

  constructor(pictures: Picture<Image>[]) {
    const [paths, counts] = [new ExportPaths(), new Map<string, number>()];
    this.all = pictures.map((picture) => {
      const [fileName, nth] = [paths.claim('', `${picture.name}.png`), counts.get(picture.name) ?? 0];
      counts.set(picture.name, nth + 1);
      return { name: stemOf(fileName), fileName, picture, nth };
    });
    this.byName = new Map(this.all.map((texture) => [keyOf(texture.name), texture]));
    this.byFileName = new Map(this.all.map((texture) => [keyOf(texture.fileName), texture]));
  }

  get(name: string): NamedTexture<Image> | undefined {
    return this.byName.get(keyOf(name));
  }

  /** The name of the part that a file stands for, which may be a new texture's. Undefined if it is not named as a picture. */
  nameOfFile(fileName: string, formats: FormatCatalogue): string | undefined {
    const stem = formats.namesSupplying('loose texture').test(fileName) ? stemOf(fileName).normalize() : undefined;
    return (this.byFileName.get(keyOf(fileName)) ?? (stem === undefined ? undefined : this.get(stem)))?.name ?? stem;
  }
}

/** Why a texture cannot be added under this name, if it cannot. */
export function newNameFault(name: string): string | undefined {
  if (name === '' || name.length > LONGEST_NAME || /[^\x20-\xff]/.test(name))
    return `A new texture’s name must be 1 to ${LONGEST_NAME} Latin-1 letters.`;
  return safeName(`${name}.png`) === `${name}.png` ? undefined : 'A new texture’s name must also be safe for a file.';
}
