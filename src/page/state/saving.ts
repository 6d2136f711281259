import type { Bytes } from '../../core/assets/address';
import { safeName } from '../../core/assets/names';
import { type Entry, entriesUnder, entryAt, type FileEntry, fileRef, isFile } from '../../core/library/entry';
import { savedStem } from '../../games/mashed/install/titles';
import type { Destination } from '../workers/sinks';
import { attempt, notify } from './notices';
import { restingDuring } from './resting';
import { settleEdits } from './typing';
import { type PageJob, workspace } from './workspace';

/** A page is not told when a download ends, so the data behind it is kept for this long. */
const DOWNLOAD_MS = 10 * 60_000;

export function download(name: string, content: Blob | Bytes): void {
  const link = document.createElement('a');
  // Given the file's real type, the browser might add an extension or show the file instead.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = safeName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** A file name that says where the saved item came from: `Hattan City_CITY.TXD_road.png`. */
export const savedName = (entry: Entry, extension: string, item?: string): string =>
  `${[savedStem(entry), item].filter(Boolean).join('_')}.${extension}`;

/** Saves what a worker makes. */
export function save(name: string, make: PageJob<Blob | Bytes>): void {
  attempt(`save ${name}`, async () => download(name, await restingDuring(workspace.run('action', make))));
}

export function downloadEntry({ name, path }: FileEntry): void {
  attempt(`save ${name}`, async () => {
    await settleEdits();
    const entry = entryAt(workspace.tree, path);
    if (!entry || !isFile(entry)) throw new Error(`${path} is no longer open.`);
    const file = fileRef(entry);
    download(name, await workspace.run('action', (api) => api.exactBytes(file)));
    const problem = entry.member?.problem ?? (await workspace.run('action', (api) => api.checksumProblem(file)));
    if (problem) notify(`Saved ${name}, but ${problem.message}`, true);
    else if (entriesUnder(entry).some((inner) => inner !== entry && inner.isEdited && !entry.isEdited))
      notify(`Saved ${name} as it is on disk. Your changes to the files inside it are under Changes.`, true);
  });
}

/** Where a large file goes while it is written. */
export interface Target {
  destination: Destination;
  deliver(file: Blob | undefined): void;
  remove(): Promise<void>;
}

/** Removes the private copies of exports whose downloads are long over. */
export async function sweepPrivateFiles(): Promise<void> {
  const folder = await navigator.storage.getDirectory();
  for await (const name of folder.keys()) {
    if (Number(/^export-(\d+)/.exec(name)?.[1]) < Date.now() - DOWNLOAD_MS)
      await folder.removeEntry(name).catch(() => undefined);
  }
}

async function privateTarget(name: string): Promise<Target> {
  const folder = await navigator.storage.getDirectory();
  const handle = await folder.getFileHandle(`export-${Date.now()}-${crypto.randomUUID()}`, { create: true });
  const remove = (): Promise<void> => folder.removeEntry(handle.name).catch(() => undefined);
  return {
    destination: { kind: 'private', name: handle.name },
    deliver(file) {
      if (file) download(name, file);
      setTimeout(() => void remove(), DOWNLOAD_MS);
    },
    remove,
  };
}

/** Asks the user where to save, if the browser can, and otherwise prepares a download. Call it directly from a click. */
export async function chooseTarget(name: string): Promise<Target> {
  if (typeof window.showSaveFilePicker === 'function') {
    const handle: FileSystemFileHandle & { remove?(): Promise<void> } = await window.showSaveFilePicker({
      suggestedName: safeName(name),
    });
    // Picking a new name makes an empty file at once.
    const remove = async (): Promise<void> => ((await handle.getFile()).size === 0 ? handle.remove?.() : undefined);
    return { destination: { kind: 'picked', handle }, deliver: () => undefined, remove };
  }
  // Some private windows, and pages served without HTTPS, have no private folder.
  return privateTarget(name).catch(() => ({
    destination: { kind: 'memory' },
    deliver: (file) => file && download(name, file),
    remove: () => Promise.resolve(),
  }));
}
