import { Download, Ellipsis } from 'lucide-react';
import { type ReactNode, useEffect, useId } from 'react';
import { type Entry, isFile } from '../../core/library/entry';
import { useActionSlots } from '../panels/common/actions';
import { EntryEdits } from '../panels/edit/entry-menu';
import { downloadEntry } from '../state/saving';
import { ExportButton } from './export-dialog';
import '../panels/common/menu.css';
import './header-actions.css';

const setPrimarySlot = (primary: HTMLElement | null): void => useActionSlots.setState({ primary });
const setMenuSlot = (menu: HTMLElement | null): void => useActionSlots.setState({ menu });

/** A DOM listener, because React sends the clicks on a panel's buttons to the panel and not to the menu. */
function closeOnChoice(menu: HTMLElement | null): void {
  menu?.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('button, a')) menu.hidePopover();
  });
}

/** One primary button, and a menu of everything else that can be done with what is on screen. */
export function HeaderActions({ entry, viewId }: { entry: Entry; viewId?: string }): ReactNode {
  const menuId = useId();
  const hasPanelAction = useActionSlots(({ candidates }) => candidates.length > 0);
  // Back can change what is on screen while the menu is open.
  useEffect(() => document.getElementById(menuId)?.hidePopover(), [menuId, entry.path, viewId]);
  const download = isFile(entry) && (
    <button
      key="download"
      type="button"
      title={entry.isEdited ? 'This file, with your changes' : 'This file’s exact bytes'}
      onClick={() => downloadEntry(entry)}
    >
      <Download /> Download
    </button>
  );
  const exportAll = <ExportButton key="export" entry={entry} />;
  const general = entry.children ? [exportAll, download] : [download, exportAll];
  const primaryCount = hasPanelAction ? 0 : 1;
  // A folder's other tabs show tracks, voices or pictures, which renaming or packing the folder would not edit.
  const showsEntryItself = !entry.children || viewId === 'contents' || viewId === 'bytes';
  return (
    <>
      <div className="primary-action" ref={setPrimarySlot} />
      {general.slice(0, primaryCount)}
      <div className="menu-anchor">
        <button type="button" className="icon" title="More" aria-label="More" popoverTarget={menuId}>
          <Ellipsis />
        </button>
        <div className="menu" id={menuId} popover="auto" ref={closeOnChoice}>
          <div className="menu-group" ref={setMenuSlot} />
          <div className="menu-group">{general.slice(primaryCount)}</div>
          <div className="menu-group">{showsEntryItself && <EntryEdits entry={entry} />}</div>
        </div>
      </div>
    </>
  );
}
