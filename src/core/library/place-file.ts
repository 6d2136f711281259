import { groupBy } from '../assets/group-by';
import { compareNames } from '../assets/names';
import { type Entry, newEntry, setChildren } from './entry';

export const compareEntries = (a: Entry, b: Entry): number =>
  Number(b.kind === 'folder') - Number(a.kind === 'folder') || compareNames(a.name, b.name);

interface Place {
  /** The rest of the path, from the folder that is being changed. */
  names: string[];
  file: Entry | undefined;
}

function placeUnder(folder: Entry, places: Place[]): void {
  const children = new Map(folder.children?.map((child) => [child.name.toLowerCase(), child]));
  let hasGrown = false;
  for (const [key, own] of groupBy(places, ({ names }) => names[0].toLowerCase())) {
    const here = own.findLast(({ names }) => names.length === 1);
    const deeper = own.flatMap(({ names, file }) => (names.length > 1 ? { names: names.slice(1), file } : []));
    let child = here ? here.file : children.get(key);
    if (child) child.parent = folder;
    if (deeper.length > 0) {
      child ??= newEntry(own[0].names[0], folder, { children: [] });
      placeUnder(child, deeper);
      // A root stays until it is closed.
      if (child.kind === 'folder' && child.children?.length === 0 && folder.parent) child = undefined;
    }
    hasGrown ||= child !== undefined && !children.has(key);
    if (child) children.set(key, child);
    else children.delete(key);
  }
  const placed = [...children.values()];
  setChildren(folder, hasGrown ? placed.sort(compareEntries) : placed);
  if (folder.kind === 'folder') folder.size = placed.reduce((sum, { size }) => sum + size, 0);
}

/**
 * Puts each `file` at its `path` in the tree, or with no file, takes away what is there. Folders come and go with their
 * files. Each folder is gone through once, however many of its files change.
 */
export function placeFiles(tree: Entry, files: { path: string; file: Entry | undefined }[]): void {
  if (files.length > 0)
    placeUnder(
      tree,
      files.map(({ path, file }) => ({ names: path.split('/'), file })),
    );
}
