import type { Bytes } from '../../core/assets/address';
import { groupBy } from '../../core/assets/group-by';
import { baseName, folderOf, sameName } from '../../core/assets/names';
import type { Hash } from '../../core/mods/change';
import type { Data } from '../../core/mods/data';
import type { GameFolder } from '../../core/mods/game-folder';
import { SWAP_SUFFIX } from '../../core/mods/swap-files';
import { workspace } from './workspace';

type Child = FileSystemDirectoryHandle | FileSystemFileHandle;

const keyOf = (name: string): string => name.replace(SWAP_SUFFIX, '').toLowerCase();

async function childrenOf(folder: FileSystemDirectoryHandle | undefined): Promise<Child[]> {
  const children: Child[] = [];
  for await (const child of folder?.values() ?? []) children.push(child);
  return children;
}

const isNamed = (error: unknown, name: string): boolean => error instanceof Error && error.name === name;

const handleOf = (folder: FileSystemDirectoryHandle, name: string, isFolder: boolean): Promise<Child> =>
  isFolder ? folder.getDirectoryHandle(name) : folder.getFileHandle(name);

/**
 * The browser must be asked for either a file or a folder, and `isFolder` says which to try first. A name that the
 * browser does not allow gives a TypeError, and is never listed either.
 */
const childNamed = (folder: FileSystemDirectoryHandle, name: string, isFolder = false): Promise<Child | undefined> =>
  handleOf(folder, name, isFolder)
    .catch((error: unknown) =>
      isNamed(error, 'TypeMismatchError') ? handleOf(folder, name, !isFolder) : Promise.reject(error),
    )
    .catch((error: unknown) =>
      isNamed(error, 'NotFoundError') || error instanceof TypeError ? undefined : Promise.reject(error),
    );

/** The browser's own messages name neither the file nor the likely cause. */
function cannotWrite(path: string, cause: unknown): Error {
  const reason = isNamed(cause, 'QuotaExceededError')
    ? 'The disk is full.'
    : 'Close the game if it is running, and see that the disk has room. If the folder is protected, as Program Files is, save a ZIP instead.';
  return new Error(`${path} could not be written. ${reason}`, { cause });
}

/** A game's folder on disk, through a handle. Like the game, it ignores letter case on every system. */
export class HandleFolder implements GameFolder {
  /**
   * For each folder, the names that it had, in groups that differ only in letter case or a swap file's suffix.
   * Listing a folder for each of its files would take minutes. Whether a name is still there is always asked afresh.
   */
  private readonly listings = new Map<string, Promise<Map<string, string[]>>>();

  constructor(readonly top: FileSystemDirectoryHandle) {}

  async folderAt(path: string): Promise<FileSystemDirectoryHandle | undefined> {
    const found = path ? await this.childAt(path, true) : this.top;
    return found?.kind === 'directory' ? found : undefined;
  }

  async fileAt(path: string): Promise<File | undefined> {
    const found = await this.childAt(path);
    return found?.kind === 'file' ? found.getFile() : undefined;
  }

  async read(path: string): Promise<Bytes | undefined> {
    const file = await this.fileAt(path);
    return file && new Uint8Array(await file.arrayBuffer());
  }

  /** A worker does it, because Chromium hashes on the thread that asks, and the page would stand still meanwhile. */
  async hash(path: string): Promise<Hash | null> {
    const file = await this.fileAt(path);
    return file ? workspace.run('action', (api) => api.hashOfBlob(file)) : null;
  }

  async write(path: string, data: Data): Promise<void> {
    try {
      const folder = await this.makeFolder(folderOf(path));
      const existing = await this.withoutSwapFiles(folder, path);
      const file = await folder.getFileHandle(existing?.name ?? baseName(path), { create: true });
      if (!existing) (await this.namesLike(folder, path)).push(file.name);
      let stream: FileSystemWritableFileStream | undefined;
      try {
        stream = await file.createWritable();
        await stream.write(data);
        await stream.close();
      } catch (error) {
        await stream?.abort().catch(() => undefined);
        // A new file is made empty before it is filled.
        if (!existing) await folder.removeEntry(file.name);
        throw error;
      }
    } catch (error) {
      throw cannotWrite(path, error);
    }
  }

  async remove(path: string): Promise<void> {
    const folder = await this.folderAt(folderOf(path));
    try {
      const found = folder && (await this.withoutSwapFiles(folder, path));
      if (!found || (found.kind === 'directory' && (await childrenOf(found)).length > 0)) return;
      await folder.removeEntry(found.name);
    } catch (error) {
      // The folder holds something that the browser does not list, such as a shortcut.
      if (!isNamed(error, 'InvalidModificationError')) throw cannotWrite(path, error);
    }
  }

  async list(path: string): Promise<string[] | undefined> {
    const folder = await this.folderAt(path);
    return folder && (await childrenOf(folder)).map(({ name }) => name);
  }

  /** The names in `folder` that are those of `path` to the game, or of its swap files. */
  private async namesLike(folder: FileSystemDirectoryHandle, path: string): Promise<string[]> {
    const [above, key] = [folderOf(path).toLowerCase(), keyOf(baseName(path))];
    const list = async () =>
      groupBy(
        (await childrenOf(folder)).map(({ name }) => name),
        keyOf,
      );
    const listed = this.listings.get(above) ?? list();
    this.listings.set(above, listed);
    const listing = await listed;
    const names = listing.get(key) ?? [];
    listing.set(key, names);
    return names;
  }

  private async childIn(folder: FileSystemDirectoryHandle, path: string, isFolder = false): Promise<Child | undefined> {
    const name = baseName(path);
    const listed = (await this.namesLike(folder, path)).filter((other) => sameName(other, name));
    for (const spelling of new Set(listed.includes(name) ? [name, ...listed] : [...listed, name])) {
      const child = await childNamed(folder, spelling, isFolder);
      if (child) return child;
    }
    return undefined;
  }

  private async childAt(path: string, isFolder = false): Promise<Child | undefined> {
    const folder = await this.folderAt(folderOf(path));
    return folder && this.childIn(folder, path, isFolder);
  }

  private async makeFolder(path: string): Promise<FileSystemDirectoryHandle> {
    const found = await this.folderAt(path);
    if (found) return found;
    const above = await this.makeFolder(folderOf(path));
    (await this.namesLike(above, path)).push(baseName(path));
    return above.getDirectoryHandle(baseName(path), { create: true });
  }

  /** Gives the child at `path`, after removing what an interrupted write to it has left. */
  private async withoutSwapFiles(folder: FileSystemDirectoryHandle, path: string): Promise<Child | undefined> {
    const isSwapFile = (name: string): boolean =>
      sameName(name.replace(SWAP_SUFFIX, ''), baseName(path)) && SWAP_SUFFIX.test(name);
    for (const name of (await this.namesLike(folder, path)).filter(isSwapFile))
      if (await childNamed(folder, name)) await folder.removeEntry(name);
    return this.childIn(folder, path);
  }
}
