import type { IDBPDatabase } from 'idb';
import { hashesNamedIn, type Storage } from '../../core/mods/stored-work';

/** The stores of version 1: `work` by a game's id, `contents` by hash, and `recent` by a folder's id. */
async function openDatabase(): Promise<IDBPDatabase> {
  const { openDB } = await import('idb');
  return openDB('mashed-viewer', 1, {
    upgrade(database) {
      for (const name of ['work', 'contents', 'recent']) database.createObjectStore(name);
    },
  });
}

export interface BrowserStorage extends Storage {
  database(): Promise<IDBPDatabase>;
  /** Keeps this tab from storing content until `other` has settled, which may be a sweep. */
  waitFor(other: Promise<unknown>): void;
}

/** The browser's IndexedDB. It is opened when it is first needed, and tabs tell each other of what they write. */
export function browserStorage(): BrowserStorage {
  const channel = new BroadcastChannel('mashed-viewer');
  let opened: Promise<IDBPDatabase> | undefined;
  const database = (): Promise<IDBPDatabase> => (opened ??= openDatabase());
  let mayWrite: Promise<unknown> = Promise.resolve();
  return {
    database,
    waitFor: (other) => void (mayWrite = other.catch(() => undefined)),
    async sweep() {
      const transaction = (await database()).transaction(['work', 'contents'], 'readwrite');
      const contents = transaction.objectStore('contents');
      const used = hashesNamedIn(await transaction.objectStore('work').getAll());
      const unused = (await contents.getAllKeys()).filter((hash) => !used.has(hash as string));
      await Promise.all([...unused.map((hash) => contents.delete(hash)), transaction.done]);
    },
    async all() {
      const { store } = (await database()).transaction('work');
      const [ids, works] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return new Map(ids.map((id, index): [string, unknown] => [id as string, works[index]]));
    },
    async update(id, change) {
      const transaction = (await database()).transaction('work', 'readwrite', { durability: 'strict' });
      const work = change(await transaction.store.get(id));
      await Promise.all([transaction.store.put(work, id), transaction.done]);
      channel.postMessage(id);
      return work;
    },
    // Bytes rather than Blobs, because Safari's private windows refuse to store a Blob.
    async putContent(hash, content) {
      await mayWrite;
      await (await database()).put('contents', await content.arrayBuffer(), hash);
    },
    hasContent: async (hash) => (await (await database()).count('contents', hash)) > 0,
    async getContent(hash) {
      const bytes: ArrayBuffer | undefined = await (await database()).get('contents', hash);
      return bytes && new Blob([bytes]);
    },
    watch: (listener) => channel.addEventListener('message', ({ data }: MessageEvent<string>) => listener(data)),
  };
}
