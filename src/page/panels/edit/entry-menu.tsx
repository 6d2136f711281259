import { FilePlus2, Package, Pencil, Replace, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { holderOf, sealedText } from '../../../core/library/editable';
import { type Entry, isFile } from '../../../core/library/entry';
import { storedName } from '../../../games/mashed/assets/edits';
import { addMembers, isEditable, renameMember, replaceFile, sealOf } from '../../state/edits';
import { attempt } from '../../state/notices';
import { navigate, useRoute } from '../../state/route';
import { Dialog } from '../common/dialog';
import { FileButton } from '../common/file-button';
import { offerModel } from '../model/replace/replacement';
import { PackDialog } from './pack-dialog';
import './edit.css';

export const canReplace = (entry: Entry): boolean => isFile(entry) && !entry.children && isEditable(entry);
/** A PIZ that can be rebuilt, or a folder within one. */
export const canAddTo = (entry: Entry): boolean =>
  entry.archive
    ? entry.archive.repacking !== undefined && !sealOf(entry)
    : entry.kind === 'folder' && holderOf(entry) !== entry && isEditable(entry);

export const replaceEntry = (entry: Entry, file: File): void =>
  attempt(`replace ${entry.name}`, () => replaceFile(entry, file));
export const addEntries = (entry: Entry, files: File[]): void =>
  attempt(`add to ${entry.name}`, () => addMembers(entry, files));

/** Renames or deletes, and goes to what is left. */
function rename(entry: Entry, to?: string): void {
  const { path } = holderOf(entry);
  attempt(`${to === undefined ? 'delete' : 'rename'} ${entry.name}`, async () => {
    const route = useRoute.getState();
    await renameMember(entry, to);
    if (useRoute.getState().path !== route.path) return;
    navigate(to === undefined ? { path, view: 'contents' } : { path: `${path}/${storedName(to)}` }, 'replace');
  });
}

function RenameDialog({ entry, onClose }: { entry: Entry; onClose: () => void }): ReactNode {
  const [name, setName] = useState(entry.member?.name ?? entry.name);
  return (
    <Dialog
      title={`Rename ${entry.name}`}
      action="Rename"
      isActionDisabled={name.split(/[\\/]/).some((part) => /^\.{0,2}$/.test(part.trim()))}
      onAction={() => rename(entry, name.trim())}
      onClose={onClose}
    >
      <input type="text" aria-label="New name" value={name} onChange={(event) => setName(event.target.value)} />
      <p className="muted">Names are stored in upper case. A slash makes a folder, and each part needs a name.</p>
    </Dialog>
  );
}

/** The menu items that change an entry as a whole. */
export function EntryEdits({ entry }: { entry: Entry }): ReactNode {
  const [dialog, setDialog] = useState<'rename' | 'pack'>();
  const isMember = isFile(entry) && holderOf(entry) !== entry && isEditable(entry);
  const seal = isFile(entry) && sealOf(holderOf(entry));
  const canPack = entry.kind === 'folder' && entry.parent !== undefined;
  return (
    <>
      {seal && <p className="muted">{sealedText(seal)}</p>}
      {canReplace(entry) && (
        <FileButton onPick={([file]) => offerModel(entry, file) || replaceEntry(entry, file)}>
          <Replace /> Replace with a file…
        </FileButton>
      )}
      {canAddTo(entry) && (
        <FileButton picks="several" onPick={(files) => addEntries(entry, files)}>
          <FilePlus2 /> Add files…
        </FileButton>
      )}
      {isMember && (
        <button type="button" onClick={() => setDialog('rename')}>
          <Pencil /> Rename…
        </button>
      )}
      {isMember && (
        <button type="button" onClick={() => rename(entry)}>
          <Trash2 /> Delete
        </button>
      )}
      {canPack && (
        <button type="button" onClick={() => setDialog('pack')}>
          <Package /> Pack as a PIZ…
        </button>
      )}
      {(isMember || canReplace(entry) || canAddTo(entry)) && (
        <p className="muted">Edits are listed under Changes. Your files on disk change only when you install.</p>
      )}
      {dialog === 'rename' && <RenameDialog entry={entry} onClose={() => setDialog(undefined)} />}
      {dialog === 'pack' && <PackDialog folder={entry} onClose={() => setDialog(undefined)} />}
    </>
  );
}
