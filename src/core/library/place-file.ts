import { compareNames, sameName } from '../assets/names';
import { type Entry, lineage, newEntry, setChildren } from './entry';

export const compareEntries = (a: Entry, b: Entry): number =>
  Number(b.kind === 'folder') - Number(a.kind === 'folder') || compareNames(a.name, b.name);

function withChild(folder: Entry, name: string, child: Entry | undefined): void {
  const children = folder.children ?? [];
  const place = children.findIndex((other) => sameName(other.name, name));
  if (place >= 0) setChildren(folder, children.toSpliced(place, 1, ...(child ? [child] : [])));
  else if (child) setChildren(folder, [...children, child].sort(compareEntries));
}

/** Puts `file` at `path` in the tree, or with no file, takes away what is there. Folders come and go with their files. */
export function placeFile(tree: Entry, path: string, file: Entry | undefined): void {
  const names = path.split('/');
  let folder = tree;
  for (const name of names.slice(0, -1)) {
    const next =
      folder.children?.find((child) => sameName(child.name, name)) ?? newEntry(name, folder, { children: [] });
    withChild(folder, name, next);
    folder = next;
  }
  if (file) file.parent = folder;
  withChild(folder, names[names.length - 1], file);
  for (const above of lineage(folder)
    .filter(({ kind }) => kind === 'folder')
    .reverse()) {
    above.size = above.children?.reduce((sum, child) => sum + child.size, 0) ?? 0;
    if (above.children?.length === 0 && above.parent?.parent) withChild(above.parent, above.name, undefined);
  }
}
