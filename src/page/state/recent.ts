// What was open on earlier visits.
import { create } from 'zustand';
import { sameName } from '../../core/assets/names';
import type { Source } from './sources';
import { storage } from './workspace';

/** A record of the browser's `recent` store. */
export interface Recent {
  id: string;
  name: string;
  isFolder: boolean;
  /** When it was last open. Those that were open together have the same time. */
  time: number;
  handle?: FileSystemHandle;
}

const MOST_RECENT = 8;

/** The latest first. */
export const useRecent = create<{ recent: Recent[] }>(() => ({ recent: [] }));

async function readRecent(): Promise<Recent[]> {
  const all: Recent[] = await (await storage.database()).getAll('recent');
  return all.sort((a, b) => b.time - a.time || a.name.localeCompare(b.name));
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Changes are made one at a time. The list is only a convenience, so a browser that refuses to keep it gets no message. */
function changeRecent(change: () => Promise<unknown>): void {
  lastChange = lastChange
    .then(change)
    .then(async () => useRecent.setState({ recent: await readRecent() }))
    .catch(() => undefined);
}

export const loadRecent = (): void => changeRecent(() => Promise.resolve());

export const forgetRecent = ({ id }: Recent): void =>
  changeRecent(async () => (await storage.database()).delete('recent', id));

/** Without two handles to compare, the name is all that a page is told of a folder. */
async function findRecent(known: Recent[], { name, handle }: Source): Promise<Recent | undefined> {
  for (const recent of known.filter((other) => sameName(other.name, name)))
    if (!handle || !recent.handle || (await handle.isSameEntry(recent.handle))) return recent;
  return undefined;
}

/** `open` is all that is open now. */
export function rememberOpen(open: Source[]): void {
  const time = Date.now();
  changeRecent(async () => {
    const database = await storage.database();
    const others = await readRecent();
    for (const source of open.slice(0, MOST_RECENT)) {
      const earlier = await findRecent(others, source);
      if (earlier) others.splice(others.indexOf(earlier), 1);
      const { name, isFolder, handle = earlier?.handle } = source;
      const recent: Recent = { id: earlier?.id ?? crypto.randomUUID(), name, isFolder, time, handle };
      await database.put('recent', recent, recent.id);
    }
    for (const { id } of others.slice(Math.max(0, MOST_RECENT - open.length))) await database.delete('recent', id);
  });
}
