import * as v from 'valibot';
import { asStarred, type Collected, checkItemCount, collected, keyOf } from './collection-items';

export const STORE_PREFIX = 'mashed-viewer-star ';

const stored = v.object({ ...collected.entries, format: v.literal(1), order: v.number() });
const later = v.pipe(v.string(), v.parseJson(), v.object({ format: v.pipe(v.number(), v.gtValue(1)) }));

/** An item that is in the store. `order` grows with each item that is added. */
export type Kept = v.InferOutput<typeof stored>;

type Shelf = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

/** Two editions may have been starred from folders of the same name, so the game is part of the key. */
export const storeKeyOf = (item: Collected): string =>
  `${STORE_PREFIX}${item.game?.platform ?? ''}${item.game?.edition ?? ''}${keyOf(asStarred(item))}`;

/** Keeps each item under a key of its own, so that two tabs never write over each other's items. */
export class CollectionStore {
  constructor(private readonly shelf: Shelf) {}

  /** An item of a later format is not listed, and stays as it is for the version that wrote it. */
  all(): Kept[] {
    return Array.from({ length: this.shelf.length }, (_, index) => this.shelf.key(index) ?? '')
      .filter((key) => key.startsWith(STORE_PREFIX))
      .flatMap((key) => this.read(key) ?? [])
      .sort((a, b) => a.order - b.order);
  }

  /** Adds all of the items or none, and gives the number of new ones. One that is there already keeps its own label. */
  add(items: Collected[]): number {
    const byKey = [...new Map(items.map((item) => [storeKeyOf(item), item]))];
    const unread = byKey.filter(([key]) => !this.read(key));
    if (unread.some(([key]) => v.safeParse(later, this.shelf.getItem(key)).success))
      throw new Error('A later version of the viewer has starred this already. Reload the page to get that version.');
    // What else lies under one of these keys is damaged, and gives way.
    const fresh = unread.map(([, item]) => item);
    const known = this.all();
    checkItemCount(known.length + fresh.length);
    const last = known.at(-1)?.order ?? 0;
    try {
      for (const [index, item] of fresh.entries()) this.write({ order: last + 1 + index, ...item, format: 1 });
      for (const item of items) if (item.label && !this.read(storeKeyOf(item))?.label) this.label(item, item.label);
    } catch (error) {
      this.remove(fresh);
      throw error;
    }
    return fresh.length;
  }

  remove(items: Collected[]): void {
    for (const item of items) this.shelf.removeItem(storeKeyOf(item));
  }

  /** An item that another tab has removed meanwhile stays removed. */
  label(item: Collected, label: string): void {
    const kept = this.read(storeKeyOf(item));
    if (kept) this.write({ ...kept, label });
  }

  private read(key: string): Kept | undefined {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), stored), this.shelf.getItem(key));
    return result.success ? result.output : undefined;
  }

  /** It checks the item first, because one that could not be read back would be lost without a word. */
  private write(item: Kept): void {
    this.shelf.setItem(storeKeyOf(item), JSON.stringify(v.parse(stored, item)));
  }
}
