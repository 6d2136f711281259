import { folded } from '../../core/assets/names';
import type { SearchResult } from '../../core/workspace/search-index';
import { type Starred, useCollection } from './collection';
import { hrefOf } from './route';

const COLLECTION_HREF = hrefOf({ path: '', view: 'collection' });

/** An item whose game is not open leads to the collection, which says so. */
export function hrefOfItem({ thing: { path, item, query }, isOpen }: Starred): string {
  if (!isOpen) return COLLECTION_HREF;
  return query ? `${hrefOf({ path })}?${query}` : hrefOf({ path, item });
}

/** The items whose labels have all the words. Their names are found by the search's own index. */
export function searchLabels(query: string, most: number): (SearchResult & { href: string })[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return useCollection
    .getState()
    .items.filter(({ kept }) => words.length > 0 && words.every((word) => folded(kept.label).includes(word)))
    .slice(0, most)
    .map((item) => ({
      group: 'Collection',
      text: `${item.kept.label} (${item.name})`,
      path: item.thing.path,
      href: hrefOfItem(item),
    }));
}
