// Where each opened folder or file came from, so that it can be read again, remembered or written to.
import { sameName } from '../../core/assets/names';
import type { PickedFile } from '../../core/library/build-tree';
import { type Entry, entriesUnder } from '../../core/library/entry';
import type { Gather } from './gather';

export interface Source {
  /** Its name on disk. In the tree it may have a suffix, to tell it from another. */
  name: string;
  isFolder: boolean;
  /** As they were when it was opened. */
  files: PickedFile[];
  /** Gives its files as they are now, if the browser allows that. */
  gatherAgain?: () => Promise<PickedFile[]>;
  /** Set as soon as the browser gives one. Nothing waits for that, because the browser may ask the user first. */
  handle?: FileSystemHandle;
  /** Settles once `handle` is known. */
  settled: Promise<unknown>;
}

/** By the name of their root in the tree. */
export const sources = new Map<string, Source>();

/** `root` was built from some of `picked`, which `gather` gave. */
export function sourceOf(root: Entry, picked: PickedFile[], gather: Gather): Source {
  const origins = new Set(entriesUnder(root).map(({ address }) => address?.origin));
  const topOf = (path: string): string => path.split('/')[0];
  const name = topOf(picked.find(({ file }) => origins.has(file))?.path ?? root.name);
  const own = (files: PickedFile[]): PickedFile[] => files.filter(({ path }) => topOf(path) === name);
  const source: Source = {
    name,
    isFolder: root.kind === 'folder',
    files: own(picked),
    gatherAgain: gather.isRepeatable ? async () => own(await gather(() => undefined)) : undefined,
    // It takes the place of a handle kept from an earlier opening, which may be that of another copy of the folder.
    settled: Promise.resolve(gather.handles?.get(name)).then((handle) => (source.handle = handle ?? source.handle)),
  };
  return source;
}

/** The files that were opened beneath a folder, by their paths from there. They include those that the tree hides. */
export function filesOnDiskIn({ path }: Entry): PickedFile[] {
  const [root, ...inner] = path.split('/');
  const { name = '', files = [] } = sources.get(root) ?? {};
  const start = [name, ...inner, ''].join('/');
  return files
    .filter((picked) => sameName(picked.path.slice(0, start.length), start))
    .map((picked) => ({ ...picked, path: picked.path.slice(start.length) }));
}

export const folderHandleOf = (source: Source | undefined): FileSystemDirectoryHandle | undefined =>
  source?.handle?.kind === 'directory' ? (source.handle as FileSystemDirectoryHandle) : undefined;

export const canPickFolder = (): boolean => typeof window.showDirectoryPicker === 'function';
