import { textItem } from '../../../core/workspace/export-session';
import type { Starred } from '../../state/collection';
import { writeCollection } from '../../state/collection-file';
import { hrefOfItem } from '../../state/collection-links';
import { attempt } from '../../state/notices';
import { addThings } from '../../state/save-things';
import { download } from '../../state/saving';
import { saveZip } from '../../state/zip-export';

export const closedText = ({ kept: { game, folder } }: Starred): string => `${game?.edition ?? folder} is not open`;

const linkText = (view: Starred): string =>
  `${view.kept.label || view.name}\r\n${new URL(hrefOfItem(view), location.href).href}\r\n`;

/** A view is no file, so the views go in as a list of links. */
export function saveItems(items: Starred[]): void {
  const open = items.filter(({ isOpen }) => isOpen);
  const views = open.filter(({ thing }) => thing.kind === 'view');
  const things = open.flatMap(({ thing, kept }) => (thing.kind === 'view' ? [] : { ...thing, label: kept.label }));
  attempt('save the collection', () =>
    saveZip('Collection.zip', async (zip) => {
      for (const item of items.filter(({ isOpen }) => !isOpen))
        zip.report([item.thing.path, item.thing.item].filter(Boolean).join('/'), {
          kind: 'missing',
          message: `${closedText(item)}.`,
        });
      await addThings(things, zip);
      if (views.length > 0) await zip.add([textItem('Starred views.txt', views.map(linkText).join('\r\n'))]);
    }),
  );
}

export const saveList = (items: Starred[]): void =>
  download('Mashed collection.json', writeCollection(items.map(({ kept }) => kept)));
