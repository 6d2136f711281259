import type { FileKind } from './archive';
import type { Platform } from './pictures';

/** What a format declares about itself as plain data, which a thread without the readers can be sent. */
export interface FormatDescription {
  id: string;
  label: string;
  kind: FileKind;
  /** The names that such files have. */
  names: RegExp;
  /** The same as a list, for a file picker. Use `withExtensions` to set both. */
  extensions?: string[];
  /** Names that say nothing, but that an archive of this format often has. Such files are tried when they are opened. */
  vagueNames?: { names: RegExp; smallestSize: number };
  /** Other programs keep unrelated data under its names, so outside the game such a name promises nothing. */
  hasGenericNames?: boolean;
  /** What a model may take from such a file. A loose texture is one picture, which goes by the name of its file. */
  supplies?: 'texture dictionary' | 'loose texture' | 'uv animations';
  /** Set where a file is always one picture for this platform, so that it can be listed without being read. */
  picturePlatform?: Platform;
  /** The search reads such files, for the names and the text inside them. */
  isSearchable?: boolean;
  /** Other programs open it already, so a converted export copies it. */
  isExportedAsItIs?: boolean;
}

export const withExtensions = (...extensions: string[]): Pick<FormatDescription, 'names' | 'extensions'> => ({
  extensions,
  names: new RegExp(`\\.(${extensions.join('|')})$`, 'i'),
});

/** Answers what can be told from a file's name alone. The page has one of these, and a worker has a `FormatRegistry`. */
export class FormatCatalogue<Item extends FormatDescription = FormatDescription> {
  constructor(readonly all: Item[]) {}

  byId(id: string | undefined): Item | undefined {
    return this.all.find((format) => format.id === id);
  }

  /** The format that a file of this name usually has. */
  byName(name: string): Item | undefined {
    return this.all.find((format) => format.names.test(name));
  }

  kindByName(name: string): FileKind {
    return this.byName(name)?.kind ?? 'unknown';
  }

  /** Matches the names and the paths of the formats that pass the test. */
  namesOf(isWanted: (format: Item) => boolean | undefined): RegExp {
    const patterns = this.all.filter(isWanted).map(({ names }) => names.source.replace(/^\^/, '(?:^|/)'));
    return new RegExp(patterns.join('|') || '(?!)', 'i');
  }

  namesSupplying(what: FormatDescription['supplies']): RegExp {
    return this.namesOf(({ supplies }) => supplies === what);
  }
}
