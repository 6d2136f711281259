import type { PickedFile } from '../../core/library/build-tree';
import type { Gather } from '../state/library';
import { notify } from '../state/notices';

export function fromPicker(files: FileList): Gather {
  const picked = Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return () => Promise.resolve(picked);
}

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;
const isFile = (entry: FileSystemEntry): entry is FileSystemFileEntry => entry.isFile;

/** Call it within the drop event: the browser forgets the items afterwards. */
export function fromDrop(transfer: DataTransfer): Gather {
  const dropped = Array.from(transfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return async (onCount) => {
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
    for (const item of dropped) {
      if (item instanceof File) picked.push({ path: item.name, file: item });
      else if (item) await visit(item, item.name);
    }
    if (unreadable.length > 0)
      notify(`The browser could not read ${unreadable.length} of the dropped items, such as ${unreadable[0]}.`, true);
    return picked.sort((a, b) => (a.path < b.path ? -1 : 1));
  };
}
