import { entryAt, isFile } from '../../../core/library/entry';
import type { Thing } from '../../state/collection-items';
import { savePart, saveThings } from '../../state/save-things';
import { downloadEntry } from '../../state/saving';
import { workspace } from '../../state/workspace';
import { askToExport, downloadSeveral } from '../../state/zip-export';
import type { MenuItem } from './context-menu';
import { countText } from './format';
import { starItem } from './star';

function savingItems(things: Thing[]): MenuItem[] {
  const count = countText(things.length, 'item');
  if (things.some(({ item }) => item !== undefined))
    return things.length === 1
      ? [{ label: things[0].kind === 'sound' ? 'Save WAV' : 'Save PNG', run: () => savePart(things[0]) }]
      : [{ label: `Save ${count}`, run: () => saveThings(things, `${count}.zip`) }];
  const entries = things.flatMap(({ path }) => entryAt(workspace.tree, path) ?? []);
  const exporting = { label: 'Export…', run: () => askToExport(entries) };
  if (entries.length > 1) return [exporting, { label: 'Download', run: () => downloadSeveral(entries) }];
  return entries.flatMap((entry) =>
    isFile(entry) ? [exporting, { label: 'Download', run: () => downloadEntry(entry) }] : [exporting],
  );
}

/** What can be done with some rows or tiles, whichever list they are in. */
export const thingMenu = (things: Thing[]): MenuItem[] => [starItem(things), ...savingItems(things)];
