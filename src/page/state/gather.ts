// Collects the files of a picker, a drop or a handle.
import type { PickedFile } from '../../core/library/build-tree';
import { notify } from './notices';

/** Collects files, reporting how many it has so far. */
export interface Gather {
  (onCount: (count: number) => void): Promise<PickedFile[]>;
  /** Whether calling it again gives the files as they are then. A picker's files stay as they were picked. */
  isRepeatable?: boolean;
  /** The handles of the folders and files at the top, by name, where the browser gives any. */
  handles?: Map<string, Promise<FileSystemHandle | undefined>>;
}

const byPath = (a: PickedFile, b: PickedFile): number => (a.path < b.path ? -1 : 1);

export function fromPicker(files: FileList | File[]): Gather {
  const picked = Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return () => Promise.resolve(picked);
}

/** The files beneath a handle as they are now, with paths that start with its name. */
export async function filesAt(handle: FileSystemHandle, path = handle.name): Promise<PickedFile[]> {
  if (handle.kind === 'file') return [{ path, file: await (handle as FileSystemFileHandle).getFile() }];
  const children: FileSystemHandle[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
  return (await Promise.all(children.map((child) => filesAt(child, `${path}/${child.name}`)))).flat().sort(byPath);
}

export const fromHandle = (handle: FileSystemHandle): Gather =>
  Object.assign(() => filesAt(handle), {
    isRepeatable: true,
    handles: new Map([[handle.name, Promise.resolve(handle)]]),
  });

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;
const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

async function handleOf(item: DataTransferItem): Promise<FileSystemHandle | undefined> {
  try {
    return (await item.getAsFileSystemHandle()) ?? undefined;
  } catch {
    // Only Chromium has handles, and it refuses Program Files.
    return undefined;
  }
}

/**
 * Call it within the drop event: the browser forgets the items afterwards. The files are read without handles, so that
 * a folder for which the browser refuses one still opens.
 */
export function fromDrop(transfer: DataTransfer): Gather {
  const dropped = Array.from(transfer.items).flatMap((item) => {
    const top = item.webkitGetAsEntry() ?? item.getAsFile();
    return top ? { top, handle: handleOf(item) } : [];
  });
  const gather: Gather = async (onCount) => {
    const picked: PickedFile[] = [];
    const unreadable: string[] = [];
    const visit = async (entry: FileSystemEntry, path: string): Promise<void> => {
      try {
        if (isFile(entry)) {
          const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
          if (picked.push({ path, file }) % 100 === 0) onCount(picked.length);
        } else if (isFolder(entry)) {
          const reader = entry.createReader();
          const more = (): Promise<FileSystemEntry[]> =>
            new Promise((resolve, reject) => reader.readEntries(resolve, reject));
          for (let some = await more(); some.length > 0; some = await more()) {
            await Promise.all(some.map((child) => visit(child, `${path}/${child.name}`)));
          }
        }
      } catch {
        unreadable.push(path);
      }
    };
    for (const { top } of dropped) {
      if (top instanceof File) picked.push({ path: top.name, file: top });
      else await visit(top, top.name);
    }
    if (unreadable.length > 0)
      notify(`The browser could not read ${unreadable.length} of the dropped items, such as ${unreadable[0]}.`, true);
    return picked.sort(byPath);
  };
  return Object.assign(gather, {
    isRepeatable: true,
    handles: new Map(dropped.map(({ top, handle }) => [top.name, handle])),
  });
}
