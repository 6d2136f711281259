import { countText, numberText } from '../../core/assets/count-text';
import { addItems } from './collection';
import { isCollection, readCollection } from './collection-file';
import { attempt, notify, offer } from './notices';

/** Adds to the collection, so that loading a file loses nothing. */
export function loadList(file: File): void {
  attempt(`load ${file.name}`, async () => {
    const items = await readCollection(file);
    const added = addItems(items);
    if (added === undefined) return;
    if (added === 0 && items.length > 0) return notify(`The collection has every item of ${file.name} already.`);
    const known = items.length > added ? ` The collection had ${numberText(items.length - added)} already.` : '';
    notify(`Added ${countText(added, 'item')} from ${file.name}.${known}`);
  });
}

/** A list that is dropped on the page opens as text, like any file, but was most likely meant to be loaded. */
export async function offerList(file: File): Promise<void> {
  if (await isCollection(file)) offer(`${file.name} is a list of stars.`, 'Add to my collection', () => loadList(file));
}
