import { create } from 'zustand';
import { countText } from '../../core/assets/count-text';
import { asStarred, type Collected, collect, keyOf, locator, type Thing } from './collection-items';
import { CollectionStore, type Kept, STORE_PREFIX, storeKeyOf } from './collection-store';
import { messageOf, notify, offer } from './notices';
import { workspace } from './workspace';

/** An item of the collection, and where it is now. */
export interface Starred {
  id: string;
  kept: Kept;
  thing: Thing;
  /** Whether the game or folder that it lies in is open. */
  isOpen: boolean;
}

export const useCollection = create<{ items: Starred[]; keys: ReadonlySet<string> }>(() => ({
  items: [],
  keys: new Set(),
}));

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
    const thing = locate?.(kept);
    return { id: storeKeyOf(kept), kept, thing: thing ?? asStarred(kept), isOpen: thing !== undefined };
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

export const addItems = (items: Collected[]): number | undefined => change((store) => store.add(items));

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
export function itemsFor(things: Thing[]): Starred[] {
  const keys = new Set(things.map(keyOf));
  return useCollection.getState().items.filter(({ thing, isOpen }) => isOpen && keys.has(keyOf(thing)));
}

/** Stars all of the things, or takes their stars away if each has one already. */
export function toggleStars(things: Thing[]): void {
  const fresh = things.filter((thing) => !isStarred(thing));
  if (fresh.length === 0) removeItems(itemsFor(things), { offersUndo: false });
  else addItems(fresh.map((thing) => collect(thing, workspace.tree, workspace.host.game)));
}
