import { detectGame } from '../../games/mashed/install/installation';
import type { FileRef } from '../assets/address';
import type { Game } from '../assets/archive';
import { type Entry, entryAt, type FileEntry, fileRef, filesUnder, isFile, lineage, walk } from './entry';

/** The folders that the game tries for a name, in order. */
const PLATFORM_FOLDERS = ['pc/', '', 'xbox/', 'ps2/', 'gamecube/'];

/** How a worker asks the page, which owns the tree, for the other files that it needs. */
export interface Lookup {
  /** What the game would open for each name, asked for by the file at `from`. */
  find(from: string, names: string[]): Promise<(FileRef | undefined)[]>;
  /** Files whose path matches, nearest to `from` first. With `isLocal`, only those of its own archive or folder. */
  search(from: string, pattern: RegExp, options?: { isLocal?: boolean; most?: number }): Promise<FileRef[]>;
  /** Which game the installation around `from` is, if anything tells. */
  game(from: string): Promise<Game | undefined>;
}

/** What the game sees while it reads `entry`: its archive, the folder extracted from one, or its own folder. */
function containerOf(entry: Entry): Entry {
  const folders = lineage(entry).filter(({ children }) => children);
  return folders.findLast((folder) => folder.archive ?? entryAt(folder, 'piz.json')) ?? folders.at(-1) ?? entry;
}

export function findAsTheGameDoes(from: Entry, name: string): FileEntry | undefined {
  const path = name.replaceAll('\\', '/');
  return [from.parent ?? from, containerOf(from)]
    .flatMap((folder) => PLATFORM_FOLDERS.flatMap((platform) => entryAt(folder, platform + path) ?? []))
    .find(isFile);
}

/** Files whose path matches, nearest to `from` first, looking no higher than `top`. */
export function nearestFiles(from: Entry, pattern: RegExp, top?: Entry, most = Number.POSITIVE_INFINITY): FileEntry[] {
  const matches = (entry: Entry): entry is FileEntry => isFile(entry) && pattern.test(entry.path);
  let found = filesUnder(from).filter(matches);
  for (let seen = from; seen.parent && seen !== top && found.length < most; seen = seen.parent) {
    const others = seen.parent.children?.filter((child) => child !== seen) ?? [];
    const [folders, files] = [others.filter((other) => other.children), others.filter((other) => !other.children)];
    found = found.concat(files.filter(matches), folders.flatMap(filesUnder).filter(matches));
  }
  return found.slice(0, most);
}

export function lookupIn(library: Entry): Lookup {
  return {
    game: (from) => Promise.resolve(detectGame(walk(library, from).entry)?.game),
    find(from, names) {
      const { entry } = walk(library, from);
      const files = names.map((name) => findAsTheGameDoes(entry, name));
      return Promise.resolve(files.map((file) => file && fileRef(file)));
    },
    search(from, pattern, { isLocal, most } = {}) {
      const { entry } = walk(library, from);
      return Promise.resolve(nearestFiles(entry, pattern, isLocal ? containerOf(entry) : undefined, most).map(fileRef));
    },
  };
}
