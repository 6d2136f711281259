import type { Address, FileRef } from '../assets/address';
import type { Archive, FileKind, Member } from '../assets/archive';
import { joinPath } from '../assets/names';

/** A row of the tree. A folder has children; a file has an address; an archive, once listed, has both. */
export interface Entry {
  name: string;
  path: string;
  /** Set if its name got a suffix to tell it from another entry. It is the path without that suffix. */
  diskPath?: string;
  parent?: Entry;
  kind: FileKind | 'folder';
  size: number;
  revision: number;
  address?: Address;
  children?: Entry[];
  /** Its row in the table of the archive that holds it. */
  member?: Member;
  archive?: Archive;
  /** The revision that was tried as an archive and is none, so that it is not tried again. */
  unlistableRevision?: number;
  /** Its bytes are those of the original with changes applied. */
  isEdited?: boolean;
}

export type FileEntry = Entry & { address: Address };

let lastRevision = 0;
export const nextRevision = (): number => ++lastRevision;

export function newEntry(name: string, parent: Entry | undefined, fields: Partial<Entry>): Entry {
  return {
    name,
    path: joinPath(parent?.path ?? '', name),
    parent,
    kind: 'folder',
    size: 0,
    revision: nextRevision(),
    ...fields,
  };
}

export const isFile = (entry: Entry): entry is FileEntry => entry.address !== undefined;

export const fileRef = ({ path, name, size, revision, address }: FileEntry): FileRef => ({
  path,
  name,
  size,
  revision,
  address,
});

/** A CUE sheet shows the files of its BIN, and a scanned file shows what was found in it. Seen from a folder above, each
 * counts as one file. */
export const isAlias = ({ archive }: Entry): boolean => Boolean(archive?.isAlias ?? archive?.isScanned);

/** `entry` and all beneath it that pass the test, in the order of the tree. */
export function entriesUnder(entry: Entry, isWanted: (entry: Entry) => unknown = () => true): Entry[] {
  const found: Entry[] = [];
  const visit = (next: Entry): void => {
    if (isWanted(next)) found.push(next);
    if (next.children && (next === entry || !isAlias(next))) next.children.forEach(visit);
  };
  visit(entry);
  return found;
}

/** The files beneath `entry`, looking into archives instead of counting them. */
export const filesUnder = (entry: Entry): FileEntry[] =>
  entriesUnder(entry, (file) => !file.children || (file !== entry && isAlias(file))).filter(isFile);

/** The entries from the top of the tree down to `entry` itself. */
export const lineage = (entry: Entry): Entry[] => (entry.parent ? [...lineage(entry.parent), entry] : [entry]);

/** The archive whose table lists `entry`. */
export const archiveOf = (entry: Entry): Entry | undefined =>
  lineage(entry)
    .slice(0, -1)
    .findLast((above) => above.archive);

/** What has been worked out about all that is beneath a folder, by question. */
const answers = new WeakMap<Entry, Map<string, unknown>>();

/** Works something out once for a folder, and again only after something beneath it has come or gone. */
export function remembered<Answer>(folder: Entry, question: string, workOut: () => Answer): Answer {
  const known = answers.get(folder) ?? new Map<string, unknown>();
  answers.set(folder, known);
  if (!known.has(question)) known.set(question, workOut());
  return known.get(question) as Answer;
}

/** Every change to the shape of a tree goes through here, so that nothing stale is `remembered`. */
export function setChildren(folder: Entry, children: Entry[] | undefined): void {
  folder.children = children;
  for (const above of lineage(folder)) answers.delete(above);
}

const childrenByName = (folder: Entry): Map<string, Entry> =>
  remembered(folder, 'names', () => new Map(folder.children?.map((child) => [child.name.toLowerCase(), child])));

/** Follows `path` as far as the tree goes, ignoring case. */
export function walk(from: Entry, path: string): { entry: Entry; isFound: boolean } {
  let entry = from;
  for (const name of path.toLowerCase().split('/').filter(Boolean)) {
    const child = entry.children && childrenByName(entry).get(name);
    if (!child) return { entry, isFound: false };
    entry = child;
  }
  return { entry, isFound: true };
}

export function entryAt(from: Entry, path: string): Entry | undefined {
  const { entry, isFound } = walk(from, path);
  return isFound ? entry : undefined;
}

/** A copy of the tree that later drops, edits and closed roots leave alone. The bytes are shared. */
export function copyTree(entry: Entry, parent?: Entry): Entry {
  const copy = { ...entry, parent };
  copy.children = entry.children?.map((child) => copyTree(child, copy));
  return copy;
}
