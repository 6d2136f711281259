// Large ZIP entries are unpacked into the browser's private folder, which all tabs share. A tab holds a lock of each of its
// files' names, and the browser lets go of it however the tab ends. So a file without a lock is left over.
import { memoryScratch, type Scratch, type ScratchFile } from '../../core/workspace/scratch';
import type { Api } from '../workers/api';
import { noRoomFor } from '../workers/no-room';

const PREFIX = 'unpacked-';

const inMemory = memoryScratch('this browser window gives the page no private storage to unpack it into');

/** Resolves, once the lock is held, to the function that lets go of it. */
const takeLock = (name: string): Promise<() => void> =>
  new Promise((taken, failed) => {
    navigator.locks.request(name, () => new Promise<void>((release) => taken(release))).catch(failed);
  });

/** Removes the copies of tabs that crashed, or were closed before they could do so. */
export async function sweepUnpackedCopies(): Promise<void> {
  const folder = await navigator.storage.getDirectory();
  for await (const name of folder.keys()) {
    if (!name.startsWith(PREFIX)) continue;
    await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      if (lock) await folder.removeEntry(name).catch(() => undefined);
    });
  }
}

async function privateFile(): Promise<ScratchFile<Api>> {
  const folder = await navigator.storage.getDirectory();
  const name = PREFIX + crypto.randomUUID();
  const release = await takeLock(name);
  function onLeave({ persisted }: PageTransitionEvent): void {
    if (!persisted) void remove();
  }
  async function remove(): Promise<void> {
    window.removeEventListener('pagehide', onLeave);
    // What cannot be removed now is swept later.
    await folder.removeEntry(name).catch(() => undefined);
    release();
  }
  window.addEventListener('pagehide', onLeave);
  return { fill: (api, ...values) => api.unpackToPrivateFile(name, ...values), remove };
}

export const privateScratch: Scratch<Api> = async (size) => {
  try {
    await sweepUnpackedCopies();
  } catch {
    // Some private windows, and pages served without HTTPS, have no private folder.
    return inMemory(size);
  }
  const { quota = Number.POSITIVE_INFINITY, usage = 0 } = await navigator.storage.estimate();
  if (size > quota - usage) throw noRoomFor(size);
  return privateFile();
};
