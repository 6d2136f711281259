import { create } from 'zustand';
import { countText } from '../../core/assets/count-text';
import { entryAt } from '../../core/library/entry';
import { titleText } from '../../games/mashed/install/titles';
import { asStarred, type Collected, collect, keyOf, locator, nameOf, type Thing } from './collection-items';
import { CollectionStore, type Kept, STORE_PREFIX, storeKeyOf } from './collection-store';
import { messageOf, notify, offer } from './notices';
import { workspace } from './workspace';

/** An item of the collection, and where it is now. */
export interface Starred {
  id: string;
  kept: Kept;
  thing: Thing;
  name: string;
  /** Whether the game or folder that it lies in is open. */
  isOpen: boolean;
}

export const useCollection = create<{ items: Starred[]; keys: ReadonlySet<string> }>(() => ({
  items: [],
  keys: new Set(),
}));

/** The game's name for a track or a car, where it has one. A view also says which tab it shows. */
function shownName(thing: Thing): string {
  if (thing.item !== undefined) return thing.item;
  const entry = entryAt(workspace.tree, thing.path);
  const name = (entry && titleText(entry)) ?? nameOf(thing);
  const tab = thing.kind === 'view' && new URLSearchParams(thing.query).get('view');
  return tab ? `${name}, ${tab}` : name;
}

function refresh(): void {
  let all: Kept[];
  try {
    all = new CollectionStore(localStorage).all();
  } catch {
    // A browser that blocks storage has no collection. The user is told when a star cannot be kept.
    return;
  }
  const locate = all.length > 0 ? locator(workspace.tree, workspace.host.game) : undefined;
  const items = all.map((kept) => {
    const found = locate?.(kept);
    const thing = found ?? asStarred(kept);
    return { id: storeKeyOf(kept), kept, thing, name: shownName(thing), isOpen: found !== undefined };
  });
  useCollection.setState({ items, keys: new Set(items.flatMap(({ thing, isOpen }) => (isOpen ? keyOf(thing) : []))) });
}

let timer: ReturnType<typeof setTimeout> | undefined;

/** Another tab sends one event for each item that it stars, so a burst of events is answered once. */
function refreshSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(refresh);
}

refresh();
workspace.subscribe(refreshSoon);
window.addEventListener('storage', ({ key }) => (key === null || key.startsWith(STORE_PREFIX)) && refreshSoon());

/** Gives undefined if the change failed, which the user is then told. */
function change<Result>(edit: (store: CollectionStore) => Result): Result | undefined {
  try {
    return edit(new CollectionStore(localStorage));
  } catch (error) {
    notify(`Could not change the collection. ${messageOf(error)}`, true);
    return undefined;
  } finally {
    refresh();
  }
}

/** An item that was starred in a folder of another name may be one that the collection has already. */
export function addItems(items: Collected[]): number | undefined {
  const locate = locator(workspace.tree, workspace.host.game);
  const known = new Map(
    useCollection
      .getState()
      .items.flatMap(({ thing, kept, isOpen }) => (isOpen ? [[keyOf(thing), kept] as const] : [])),
  );
  const merged = items.map((item) => {
    const thing = locate(item);
    return { ...((thing && known.get(keyOf(thing))) ?? item), label: item.label };
  });
  return change((store) => store.add(merged));
}

export const setLabel = ({ kept }: Starred, label: string): void => change((store) => store.label(kept, label.trim()));

/** Offers Undo where more would be lost than one click brings back. */
export function removeItems(items: Starred[], { offersUndo = true } = {}): void {
  const kept = items.map((item) => item.kept);
  change((store) => store.remove(kept));
  if (offersUndo || kept.length > 1 || kept.some(({ label }) => label))
    offer(`Removed ${countText(kept.length, 'item')} from the collection.`, 'Undo', () => addItems(kept), {
      stays: false,
    });
}

export const isStarred = (thing: Thing): boolean => useCollection.getState().keys.has(keyOf(thing));

/** The items that give these things their stars. */
function itemsFor(things: Thing[]): Starred[] {
  const keys = new Set(things.map(keyOf));
  return useCollection.getState().items.filter(({ thing, isOpen }) => isOpen && keys.has(keyOf(thing)));
}

export function addStars(things: Thing[]): void {
  addItems(
    things.filter((thing) => !isStarred(thing)).map((thing) => collect(thing, workspace.tree, workspace.host.game)),
  );
}

/** Stars all of the things, or takes their stars away if each has one already. */
export function toggleStars(things: Thing[]): void {
  if (things.every(isStarred)) removeItems(itemsFor(things), { offersUndo: false });
  else addStars(things);
}
