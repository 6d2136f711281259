import type { ContentMap } from './change';
import { hashesNamedIn, type Storage, type StoredWork } from './stored-work';

/** A store that lasts as long as the process. The command needs no other, because an install's record has all its mods. */
export function memoryStorage(): Storage {
  const [works, contents]: [Map<string, StoredWork>, ContentMap] = [new Map(), new Map()];
  return {
    all: async () => new Map(works),
    async update(id, change) {
      const work = change(works.get(id));
      works.set(id, work);
      return work;
    },
    putContent: async (hash, content) => void contents.set(hash, content),
    hasContent: async (hash) => contents.has(hash),
    getContent: async (hash) => contents.get(hash),
    async sweep() {
      const named = hashesNamedIn([...works.values()]);
      for (const hash of contents.keys()) if (!named.has(hash)) contents.delete(hash);
    },
    watch: () => undefined,
  };
}
