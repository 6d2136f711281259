import type { FileRef } from '../assets/address';
import type { LargeEntry, UnpackedCopy } from '../assets/large-entry';
import type { Problem } from '../assets/problem';
import {
  type Entry,
  entryAt,
  type FileEntry,
  fileRef,
  filesUnder,
  isFile,
  lineage,
  nextRevision,
  remembered,
  walk,
} from './entry';
import type { GameLayout } from './game-layout';
import { inPlatformOrder } from './platform-order';

/** A folder or archive that a file lies in, however deep. */
export interface FolderAround {
  path: string;
  /** Changes whenever anything beneath it comes or goes, so that a worker may keep what it has learnt of it. */
  version: number;
  /** Whether it is, or lies in, the file's own archive or folder. */
  isLocal: boolean;
}

/** How a worker asks the workspace, which owns the tree, for the other files that it needs. */
export interface Lookup {
  /** The copy of a large ZIP entry, or why there is none. Outside a workspace, nobody keeps copies. */
  unpacked(entry: LargeEntry): Promise<UnpackedCopy | Problem | undefined>;
  /** What the game would open for each name, asked for by the file at `from`. */
  find(from: string, names: string[]): Promise<(FileRef | undefined)[]>;
  /** Files whose path matches, nearest to `from` first. With `isLocal`, only those of its own archive or folder. */
  search(from: string, pattern: RegExp, options?: { isLocal?: boolean; most?: number }): Promise<FileRef[]>;
  /** The folders that hold `from`, nearest first. Looking `within` each in turn meets files in the order of `search`. */
  foldersAround(from: string): Promise<FolderAround[]>;
  /** Files whose path matches beneath a folder, its own first. */
  within(folder: string, pattern: RegExp): Promise<FileRef[]>;
  /** Files whose name matches in the folders that lead down to `from`, from its game's folder if it is in one. */
  above(from: string, pattern: RegExp): Promise<FileRef[]>;
  /** The reverse of `above`: files whose name matches beneath the folder of `from`, except those of another game. */
  below(from: string, pattern: RegExp): Promise<FileRef[]>;
  /** Which edition the game folder around `from` holds, if anything tells. */
  edition(from: string): Promise<string | undefined>;
  /** The folder in which the game around `from` looks first, such as `xbox/`. */
  platformPrefix(from: string): Promise<string>;
}

/** What the game sees while it reads `entry`: its archive, the folder extracted from one, or its own folder. */
function containerOf(entry: Entry, layout: GameLayout): Entry {
  const folders = lineage(entry).filter(({ children }) => children);
  return folders.findLast((folder) => folder.archive ?? layout.isExtractedArchive(folder)) ?? folders.at(-1) ?? entry;
}

export function findAsTheGameDoes(from: Entry, name: string, layout: GameLayout): FileEntry | undefined {
  const path = name.replaceAll('\\', '/');
  const prefixes = [...new Set([layout.platformPrefixOf(from), '', ...layout.searchPrefixes])];
  return [from.parent ?? from, containerOf(from, layout)]
    .flatMap((folder) => prefixes.flatMap((prefix) => entryAt(folder, prefix + path) ?? []))
    .find(isFile);
}

/** The files beneath `folder` whose path matches: its own, then those of its folders and archives. */
const matchesWithin = (folder: Entry, pattern: RegExp): FileEntry[] =>
  remembered(folder, `within ${pattern}`, () => {
    const children = folder.children ?? [];
    const [inner, own] = [children.filter((child) => child.children), children.filter((child) => !child.children)];
    return [...own.filter(isFile), ...inner.flatMap(filesUnder)].filter(({ path }) => pattern.test(path));
  });

/** Files whose path matches, nearest to `from` first, looking no higher than `top`. */
export function nearestFiles(from: Entry, pattern: RegExp, top?: Entry, most = Number.POSITIVE_INFINITY): FileEntry[] {
  const found = filesUnder(from).filter(({ path }) => pattern.test(path));
  for (let seen = from; seen.parent && seen !== top && found.length < most; seen = seen.parent) {
    const seenStart = `${seen.path}/`;
    for (const file of matchesWithin(seen.parent, pattern))
      if (file !== seen && !file.path.startsWith(seenStart) && found.push(file) === most) break;
  }
  return found.slice(0, most);
}

/** The match that the game around `from` would load: the nearest, unless that is meant for another platform. */
export const nearestForPlatform = (
  from: Entry,
  pattern: RegExp,
  layout: GameLayout,
  top?: Entry,
): FileEntry | undefined =>
  inPlatformOrder(nearestFiles(from, pattern, top), layout.platformPrefixOf(from), layout).at(0);

/** `view.tree` is read at each call, because the workspace swaps it for a copy before it changes the tree. */
export function lookupIn(view: { tree: Entry }, layout: GameLayout): Lookup {
  const entryOf = (path: string): Entry => walk(view.tree, path).entry;
  return {
    edition: (from) => Promise.resolve(layout.editionOf(entryOf(from))),
    foldersAround(from) {
      const entry = entryOf(from);
      const folders = lineage(entry).filter(({ children }) => children);
      const firstLocal = folders.indexOf(containerOf(entry, layout));
      const around = folders.map((folder, depth) => ({
        path: folder.path,
        version: remembered(folder, 'version', nextRevision),
        isLocal: depth >= firstLocal,
      }));
      return Promise.resolve(around.reverse());
    },
    within: (folder, pattern) => Promise.resolve(matchesWithin(entryOf(folder), pattern).map(fileRef)),
    above(from, pattern) {
      const entry = entryOf(from);
      const top = layout.installationOf(entry);
      const files: FileEntry[] = [];
      const namedIn = (folder: Entry): FileEntry[] =>
        remembered(folder, `named ${pattern}`, () =>
          (folder.children ?? []).filter(({ name }) => pattern.test(name)).filter(isFile),
        );
      for (let folder = entry.parent; folder; folder = folder === top ? undefined : folder.parent)
        files.push(...namedIn(folder));
      return Promise.resolve(files.map(fileRef));
    },
    below(from, pattern) {
      const entry = entryOf(from);
      const game = layout.installationOf(entry);
      const files = filesUnder(entry.parent ?? entry).filter(({ name }) => pattern.test(name));
      return Promise.resolve(files.filter((file) => layout.installationOf(file) === game).map(fileRef));
    },
    platformPrefix: (from) => Promise.resolve(layout.platformPrefixOf(entryOf(from))),
    unpacked: () => Promise.resolve(undefined),
    find(from, names) {
      const entry = entryOf(from);
      const files = names.map((name) => findAsTheGameDoes(entry, name, layout));
      return Promise.resolve(files.map((file) => file && fileRef(file)));
    },
    search(from, pattern, { isLocal, most } = {}) {
      const entry = entryOf(from);
      const top = isLocal ? containerOf(entry, layout) : undefined;
      return Promise.resolve(nearestFiles(entry, pattern, top, most).map(fileRef));
    },
  };
}
