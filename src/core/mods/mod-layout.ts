// A mod is laid out as a Converted export of the game is. This maps its paths to the game's files, and back.
import type { FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, folderOf, joinPath } from '../assets/names';
import { planExport } from '../exporters/export-plan';
import { entriesUnder, type FileEntry, fileRef } from '../library/entry';
import { type Target, targetKey } from './change';
import { entryNames } from './edited-file';

/** A file or an entry of the original game. */
export interface Source {
  target: Target;
  original: FileRef;
}

/** Where a path of a mod leads. */
export type Place =
  /** To a file or entry that the game has. With a `suffix`, to something converted from that. */
  | { kind: 'original'; source: Source; suffix: string }
  /** To a file, or an entry of an archive, that the game lacks. */
  | { kind: 'new'; target: Target }
  /** To the manifest that an export puts beside an archive's entries. */
  | { kind: 'manifest' };

/** What a Converted export adds to a file's path. Any other ending makes the name of a new file. */
const CONVERTED_SUFFIX = /^$|^(\.obj)?\/|\.(png|glb|wav|csv|json|webm)$/;

/** The name of the file that a path was converted from, if it looks converted: `X.TXD/road.png` or `X.DAT.csv`. */
export const convertedFrom = (path: string): string | undefined =>
  /([^/]+\.[a-z]{3})(\.obj)?(\/[^/]+)?\.(png|glb|wav|csv|json|webm|obj|mtl)$/i.exec(path.slice(-512))?.[1];

export class ModLayout {
  /** By path in lower case. */
  private readonly sources = new Map<string, Source>();
  private readonly archives = new Map<string, { file: string; manifestName: string }>();
  private readonly exported = new Map<string, { path: string; source: Source }>();
  private readonly byTreePath = new Map<string, Source>();
  private readonly folders = new Map<string, string>();
  private readonly filesByName: Map<string, string[]>;

  /** `originals` are the game's files on disk, by their paths from its top. */
  constructor(originals: Map<string, FileEntry>) {
    this.filesByName = groupBy([...originals.keys()], (file) => baseName(file).toLowerCase());
    for (const [file, entry] of originals) {
      this.add(file, { target: { file }, original: fileRef(entry) });
      const repacking = entry.archive?.repacking;
      if (!entry.archive || !repacking) continue;
      const folder = joinPath(folderOf(file), repacking.folder);
      this.folders.set(file.toLowerCase(), folder);
      // People also keep the archive's extension on its folder, as the page's URLs do.
      for (const spelling of [folder, file])
        this.archives.set(spelling.toLowerCase(), { file, manifestName: repacking.manifestName });
      const names = entryNames(entry.archive.members);
      const nameOf = new Map(entry.archive.members.map((member, index) => [member, names[index]]));
      const entryOf = new Map(entriesUnder(entry).map(({ path, member }) => [path, member && nameOf.get(member)]));
      const plan = planExport(entry, 'converted');
      for (const { file: original, path } of [...plan.files, ...plan.archives]) {
        const name = original.path === entry.path ? undefined : entryOf.get(original.path);
        if (name === undefined) continue;
        const inner = path.slice(path.indexOf('/') + 1);
        const source = { target: { file, entry: name }, original };
        this.sources.set(joinPath(file, inner).toLowerCase(), source);
        this.add(joinPath(folder, inner), source);
      }
    }
  }

  sourceOf(target: Target): Source | undefined {
    return this.exported.get(targetKey(target))?.source;
  }

  /** The original of the file that the tree shows at this path. */
  sourceAt(treePath: string): Source | undefined {
    return this.byTreePath.get(treePath);
  }

  /** The path in a mod that stands for `target`. */
  pathOf(target: Target): string {
    const known = this.exported.get(targetKey(target))?.path;
    if (known !== undefined || target.entry === undefined) return known ?? target.file;
    return joinPath(this.folders.get(target.file.toLowerCase()) ?? target.file, target.entry);
  }

  placeOf(path: string): Place {
    const key = path.toLowerCase();
    // The longest start of the path that is a file of the game, where what follows begins with a dot or a slash.
    for (let end = key.length; end > 0; end = Math.max(key.lastIndexOf('.', end - 1), key.lastIndexOf('/', end - 1))) {
      const start = key.slice(0, end);
      const archive = key[end] === '/' ? this.archives.get(start) : undefined;
      if (archive) {
        const entry = path.slice(end + 1);
        return entry.toLowerCase() === archive.manifestName
          ? { kind: 'manifest' }
          : { kind: 'new', target: { file: archive.file, entry } };
      }
      const source = this.sources.get(start);
      if (source && CONVERTED_SUFFIX.test(key.slice(end))) return { kind: 'original', source, suffix: path.slice(end) };
    }
    return { kind: 'new', target: { file: path } };
  }

  isArchive(file: string | undefined): boolean {
    return this.folders.has(file?.toLowerCase() ?? '');
  }

  /** The path of the game's one file on disk that has this name, if there is just one. */
  uniqueFile(name: string): string | undefined {
    const matches = this.filesByName.get(name.toLowerCase());
    return matches?.length === 1 ? matches[0] : undefined;
  }

  private add(path: string, source: Source): void {
    this.sources.set(path.toLowerCase(), source);
    this.byTreePath.set(source.original.path, source);
    this.exported.set(targetKey(source.target), { path, source });
  }
}
