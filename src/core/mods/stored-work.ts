import type { InferOutput } from 'valibot';
import { sameName } from '../assets/names';
import { changeKey, type Hash, isSameChange, type Mod, MY_CHANGES, withChanges } from './change';
import type { InstallRecord } from './install-record';
import type { storedWork } from './schemas';

/** All that the user has done to one game. */
export type StoredWork = InferOutput<typeof storedWork>;
export type ListedMod = StoredWork['mods'][number];

/** Where work is kept between visits. Several tabs may use one store at once. */
export interface Storage {
  /** Every game's work by its id, not yet checked. */
  all(): Promise<Map<string, unknown>>;
  /** Reads, changes and writes one game's work as one step that no other tab can come between. */
  update(id: string, change: (stored: unknown) => StoredWork): Promise<StoredWork>;
  putContent(hash: Hash, content: Blob): Promise<void>;
  getContent(hash: Hash): Promise<Blob | undefined>;
  /** Calls `listener` when another tab has changed a game's work. */
  watch(listener: (id: string) => void): void;
}

export const NO_WORK: StoredWork = {
  format: 1,
  fingerprints: [],
  mods: [],
  unsaved: [],
  knownInstalls: [],
  installedNames: [],
};

const MOST_KNOWN_INSTALLS = 50;

/** The mods that are on, lowest first, with the unsaved work on top. */
export function activeMods({ mods, unsaved }: StoredWork): Mod[] {
  const on = mods.filter(({ isOn }) => isOn).map(({ isOn: _isOn, notes: _notes, ...mod }) => mod);
  return unsaved.length > 0 ? [...on, { name: MY_CHANGES, changes: unsaved }] : on;
}

/** Makes in `current` the differences between `from` and `to`, item by item. What else differs stays as it is. */
function merge<Item>(
  current: Item[],
  from: Item[],
  to: Item[],
  keyOf: (item: Item) => string,
  isSame: (a: Item, b: Item) => boolean,
): Item[] {
  const [now, before, after] = [current, from, to].map((items) => new Map(items.map((item) => [keyOf(item), item])));
  for (const key of before.keys()) if (!after.has(key)) now.delete(key);
  for (const [key, item] of after) {
    const old = before.get(key);
    if (!old || !isSame(old, item)) now.set(key, item);
  }
  if ([...before.keys()].join() === [...after.keys()].join()) return [...now.values()];
  return [...new Set([...after.keys(), ...now.keys()])].flatMap((key) => now.get(key) ?? []);
}

/**
 * Repeats on `current` the step that turned `from` into `to`. Edits and undos are stored this way, so that none of them
 * overwrites what another tab has done meanwhile.
 */
export function repeatStep(current: StoredWork, from: StoredWork, to: StoredWork): StoredWork {
  const isSameJson = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);
  const latest = (field: 'fingerprints' | 'knownInstalls' | 'installedNames'): string[] =>
    isSameJson(from[field], to[field]) ? current[field] : to[field];
  return {
    format: 1,
    fingerprints: latest('fingerprints'),
    mods: merge(current.mods, from.mods, to.mods, ({ name }) => name.toLowerCase(), isSameJson),
    unsaved: merge(current.unsaved, from.unsaved, to.unsaved, changeKey, isSameChange),
    knownInstalls: latest('knownInstalls'),
    installedNames: latest('installedNames'),
  };
}

export const withKnownInstall = (work: StoredWork, id: string): StoredWork => ({
  ...work,
  knownInstalls: [...new Set([...work.knownInstalls, id])].slice(-MOST_KNOWN_INSTALLS),
});

/** Follows what the command, or another browser, has installed or removed since the list last saw the game's folder. */
export function withInstallAdopted(work: StoredWork, record: InstallRecord | undefined): StoredWork {
  const installed = record?.mods ?? [];
  const installedNames = installed.map(({ name }) => name);
  if (record && work.knownInstalls.includes(record.id)) return { ...work, installedNames };
  const isAmong = (names: string[], name: string): boolean => names.some((other) => sameName(other, name));

  const others = work.mods
    .filter(({ name }) => !isAmong(installedNames, name))
    .map((mod) => (isAmong(work.installedNames, mod.name) ? { ...mod, isOn: false } : mod));
  const adopted = installed
    .filter(({ name }) => name !== MY_CHANGES)
    .map((mod) => ({ ...mod, isOn: true, notes: work.mods.find(({ name }) => sameName(name, mod.name))?.notes ?? [] }));
  // Unsaved work that this list has seen installed may have moved on since, so it is taken only the first time.
  const mine = work.installedNames.includes(MY_CHANGES) ? undefined : installed.find(({ name }) => name === MY_CHANGES);
  const unsaved = withChanges(mine?.changes ?? [], work.unsaved);
  const adoptedWork = { ...work, mods: [...adopted, ...others], unsaved, installedNames };
  return record ? withKnownInstall(adoptedWork, record.id) : adoptedWork;
}
