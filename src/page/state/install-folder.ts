import type { Bytes } from '../../core/assets/address';
import { baseName, folderOf, sameName } from '../../core/assets/names';
import type { GameFolder } from '../../core/mods/game-folder';

type Child = FileSystemDirectoryHandle | FileSystemFileHandle;

/** Chromium writes to a file of this name, and moves it into place at the end. One is left if it is killed meanwhile. */
const SWAP_SUFFIX = /(\.\d+)?\.crswap$/;

async function childrenOf(folder: FileSystemDirectoryHandle | undefined): Promise<Child[]> {
  const children: Child[] = [];
  for await (const child of folder?.values() ?? []) children.push(child);
  return children;
}

const named = (children: Child[], name: string): Child | undefined =>
  children.find((child) => child.name === name) ?? children.find((child) => sameName(child.name, name));

const isNamed = (error: unknown, name: string): boolean => error instanceof Error && error.name === name;

/** The browser's own messages name neither the file nor the likely cause. */
function cannotWrite(path: string, cause: unknown): Error {
  const reason = isNamed(cause, 'QuotaExceededError')
    ? 'The disk is full.'
    : 'Close the game if it is running. If the folder is protected, as Program Files is, save a ZIP instead.';
  return new Error(`${path} could not be written. ${reason}`, { cause });
}

/** A game's folder on disk, through a handle. Like the game, it ignores letter case on every system. */
export class HandleFolder implements GameFolder {
  constructor(readonly top: FileSystemDirectoryHandle) {}

  async folderAt(path: string): Promise<FileSystemDirectoryHandle | undefined> {
    const found = path ? await this.childAt(path) : this.top;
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

  async write(path: string, bytes: Bytes): Promise<void> {
    try {
      const folder = await this.makeFolder(folderOf(path));
      const existing = await this.withoutSwapFiles(folder, baseName(path));
      const file = await folder.getFileHandle(existing?.name ?? baseName(path), { create: true });
      let stream: FileSystemWritableFileStream | undefined;
      try {
        stream = await file.createWritable();
        await stream.write(bytes);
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
      const found = folder && (await this.withoutSwapFiles(folder, baseName(path)));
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

  private async childAt(path: string): Promise<Child | undefined> {
    return named(await childrenOf(await this.folderAt(folderOf(path))), baseName(path));
  }

  private async makeFolder(path: string): Promise<FileSystemDirectoryHandle> {
    const found = await this.folderAt(path);
    return found ?? (await this.makeFolder(folderOf(path))).getDirectoryHandle(baseName(path), { create: true });
  }

  /** Gives the child of this name, after removing what an interrupted write to it has left. */
  private async withoutSwapFiles(folder: FileSystemDirectoryHandle, name: string): Promise<Child | undefined> {
    const children = await childrenOf(folder);
    for (const { name: other } of children)
      if (!sameName(other, name) && sameName(other.replace(SWAP_SUFFIX, ''), name)) await folder.removeEntry(other);
    return named(children, name);
  }
}
