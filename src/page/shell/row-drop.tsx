import { type DragEvent, type ReactNode, useState } from 'react';
import { holderOf } from '../../core/library/editable';
import type { Entry } from '../../core/library/entry';
import { Dialog } from '../panels/common/dialog';
import { addEntries, canAddTo, canReplace, replaceEntry } from '../panels/edit/entry-menu';
import { offerModel, takesGlb } from '../panels/model/replace/replacement';
import { open } from '../state/library';

type Handlers = Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent<HTMLElement>) => void> & {
  'data-takes-drops': true;
};

/** Files dropped on a row of a PIZ replace that entry, or join that folder, once the user confirms. Any DFF takes a GLB. */
export function useRowDrop(): [(entry: Entry) => Handlers | undefined, ReactNode] {
  const [dropped, setDropped] = useState<{ entry: Entry; files: File[] }>();
  const handlersFor = (entry: Entry): Handlers | undefined => {
    const takesAnyFile = canAddTo(entry) || (canReplace(entry) && holderOf(entry) !== entry);
    if (!takesAnyFile && !takesGlb(entry)) return undefined;
    return {
      'data-takes-drops': true,
      onDragOver: ({ currentTarget }) => currentTarget.classList.add('drop-here'),
      onDragLeave: ({ currentTarget }) => currentTarget.classList.remove('drop-here'),
      onDrop(event) {
        event.currentTarget.classList.remove('drop-here');
        const { items, files } = event.dataTransfer;
        // A folder, or several files for one entry, is an ordinary drop.
        if (
          files.length === 0 ||
          [...items].some((item) => item.webkitGetAsEntry()?.isDirectory) ||
          (files.length > 1 && !entry.children)
        )
          return;
        if (offerModel(entry, files[0])) return event.preventDefault();
        if (!takesAnyFile) return;
        event.preventDefault();
        setDropped({ entry, files: [...files] });
      },
    };
  };
  if (!dropped) return [handlersFor, null];

  const { entry, files } = dropped;
  const names = files.map(({ name }) => name).join(', ');
  const justOpen = (): void => {
    open(() => Promise.resolve(files.map((file) => ({ path: file.name, file }))));
    setDropped(undefined);
  };
  const dialog = (
    <Dialog
      title={entry.children ? `Add ${names} to ${entry.name}?` : `Replace ${entry.name} with ${names}?`}
      action={entry.children ? 'Add' : 'Replace'}
      onAction={() => (entry.children ? addEntries(entry, files) : replaceEntry(entry, files[0]))}
      onClose={() => setDropped(undefined)}
    >
      <p className="row muted">
        <span className="grow">
          It is listed under Changes, where you can revert it. Your files on disk change only when you install.
        </span>
        <button type="button" onClick={justOpen}>
          Just open it
        </button>
      </p>
    </Dialog>
  );
  return [handlersFor, dialog];
}
