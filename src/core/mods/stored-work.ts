import type { InferOutput } from 'valibot';
import { sameName } from '../assets/names';
import { changeKey, FOUND_MOD, type Hash, isSameChange, type Mod, MY_CHANGES, withChanges } from './change';
import type { InstallRecord } from './install-record';
import { type DataFolders, isInDataFolder } from './mod-paths';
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
  hasContent(hash: Hash): Promise<boolean>;
  getContent(hash: Hash): Promise<Blob | undefined>;
  /** Deletes the content that is not among `hashesNamedIn` every game's work, as one step like `update`. */
  sweep(): Promise<void>;
  /** Calls `listener` when another tab has changed a game's work. */
  watch(listener: (id: string) => void): void;
}

/** It searches the text, so that work in a later format keeps its content too. */
export const hashesNamedIn = (works: unknown[]): Set<Hash> => new Set(JSON.stringify(works).match(/[\da-f]{64}/g));

export const NO_WORK: StoredWork = {
  format: 1,
  kind: '',
  fingerprints: [],
  mods: [],
  unsaved: [],
  knownInstalls: [],
  installed: [],
};

const MOST_KNOWN_INSTALLS = 200;

/** The mods that are on, lowest first, with the unsaved work on top. */
export function activeMods({ mods, unsaved }: StoredWork): Mod[] {
  const on = mods.filter(({ isOn }) => isOn).map(({ isOn: _isOn, notes: _notes, ...mod }) => mod);
  return unsaved.length > 0 ? [...on, { name: MY_CHANGES, changes: unsaved }] : on;
}

/** The mods that an install would put into the folder. Saves and settings are never installed. */
export const modsToInstall = ({ work }: { work: StoredWork }, layout: DataFolders): Mod[] =>
  activeMods(work)
    .map((mod) => ({ ...mod, changes: mod.changes.filter(({ file }) => isInDataFolder(file, layout)) }))
    .filter(({ changes }) => changes.length > 0);

export const isSameJson = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);
const modKey = ({ name }: Mod): string => name.toLowerCase();

/** What to do with an item that the step changes, and that something else has changed too. */
type Clash = 'step wins' | 'current wins';

/** Makes in `current` the differences between `from` and `to`, item by item. What else differs stays as it is. */
function merge<Item>(
  lists: [current: Item[], from: Item[], to: Item[]],
  keyOf: (item: Item) => string,
  isSame: (a: Item, b: Item) => boolean,
  clash: Clash,
): Item[] {
  const [now, before, after] = lists.map((items) => new Map(items.map((item) => [keyOf(item), item])));
  const isEqual = (a: Item | undefined, b: Item | undefined): boolean => (a && b ? isSame(a, b) : a === b);
  const shared = (a: Map<string, Item>, b: Map<string, Item>): string[] => [...a.keys()].filter((key) => b.has(key));
  // The order of `to` holds, unless only something else has reordered the items.
  const keepsOrder =
    isSameJson(shared(before, after), shared(after, before)) && !isSameJson(shared(now, after), shared(after, now));

  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [old, item] = [before.get(key), after.get(key)];
    if (isEqual(old, item) || (clash === 'current wins' && !isEqual(old, now.get(key)))) continue;
    if (item) now.set(key, item);
    else now.delete(key);
  }
  if (keepsOrder) return [...now.values()];
  const ordered = shared(after, now).values();
  return [...now.keys()].flatMap((key) => now.get(after.has(key) ? (ordered.next().value ?? key) : key) ?? []);
}

/** A mod's switch is merged apart from its content, so that a step that changes one leaves the other alone. */
function mergeMods(current: ListedMod[], from: ListedMod[], to: ListedMod[], clash: Clash): ListedMod[] {
  const isSameContent = (a: ListedMod, b: ListedMod): boolean => isSameJson({ ...a, isOn: 0 }, { ...b, isOn: 0 });
  return merge([current, from, to], modKey, isSameContent, clash).map((mod) => {
    const [now, before, after] = [current, from, to].map((mods) => mods.find(({ name }) => sameName(name, mod.name)));
    return { ...mod, isOn: (after && before?.isOn !== after.isOn ? after : (now ?? mod)).isOn };
  });
}

/**
 * Repeats on `current` the step that turned `from` into `to`. Edits and undos are stored this way, so that none of them
 * overwrites what another tab has done meanwhile.
 */
export function repeatStep(
  current: StoredWork,
  from: StoredWork,
  to: StoredWork,
  clash: Clash = 'step wins',
): StoredWork {
  const latest = <Field extends keyof StoredWork>(field: Field): StoredWork[Field] =>
    isSameJson(from[field], to[field]) ? current[field] : to[field];
  const newInstalls = to.knownInstalls.filter((id) => !from.knownInstalls.includes(id));
  return {
    ...newInstalls.reduce(withKnownInstall, current),
    fingerprints: latest('fingerprints'),
    mods: mergeMods(current.mods, from.mods, to.mods, clash),
    unsaved: merge([current.unsaved, from.unsaved, to.unsaved], changeKey, isSameChange, clash),
    installed: latest('installed'),
  };
}

export const withKnownInstall = (work: StoredWork, id: string): StoredWork => ({
  ...work,
  knownInstalls: [...new Set([...work.knownInstalls, id])].slice(-MOST_KNOWN_INSTALLS),
});

/** Adds the mods that an install made out of files that something else had changed. */
export function withFoundMods(work: StoredWork, record: InstallRecord): StoredWork {
  const known = new Set([...work.mods, ...work.installed].map(modKey));
  const found = record.mods.filter((mod) => mod.name.startsWith(FOUND_MOD) && !known.has(modKey(mod)));
  return { ...work, mods: [...work.mods, ...found.map((mod) => ({ ...mod, isOn: true, notes: [] }))] };
}

/**
 * Repeats in the list what the command, or another browser, has done to the game's folder since the list last saw it.
 * It never deletes: a mod that was uninstalled is switched off, and unsaved work is only added to.
 */
export function withInstallAdopted(work: StoredWork, record: InstallRecord | undefined): StoredWork {
  // A folder without mods may be another copy of the game, or one whose install ZIP is not yet unpacked.
  if (!record?.mods.length) return { ...work, installed: [] };
  const installed = record.mods;
  if (work.knownInstalls.includes(record.id)) return { ...withFoundMods(work, record), installed };

  const listed = (mods: Mod[]): ListedMod[] =>
    mods.filter(({ name }) => name !== MY_CHANGES).map((mod) => ({ ...mod, isOn: true, notes: [] }));
  const [seen, now] = [listed(work.installed), listed(installed)];
  const isInstalled = (mod: Mod): boolean => now.some(({ name }) => sameName(name, mod.name));
  const removed = seen.filter((mod) => !isInstalled(mod)).map((mod) => ({ ...mod, isOn: false }));

  const mineIn = (mods: Mod[]): Mod['changes'] => mods.find(({ name }) => name === MY_CHANGES)?.changes ?? [];
  const added = merge([[], mineIn(work.installed), mineIn(installed)], changeKey, isSameChange, 'step wins');
  return {
    ...withKnownInstall(work, record.id),
    mods: mergeMods(work.mods, seen, [...now, ...removed], 'step wins'),
    unsaved: withChanges(added, work.unsaved),
    installed,
  };
}
