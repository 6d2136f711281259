// The page's way to the workspace's edits.
import type { Bytes, FileRef } from '../../core/assets/address';
import type { Part } from '../../core/compose/part-editor';
import { holderOf, sealedBy } from '../../core/library/editable';
import type { Entry } from '../../core/library/entry';
import type { Change } from '../../core/mods/change';
import { bytesIn } from '../../core/mods/hash';
import type { EditedGame } from '../../core/workspace/edited-game';
import type { Editing } from '../../core/workspace/editing';
import * as edits from '../../core/workspace/edits';
import type { Remote } from '../../core/workspace/job-queue';
import type { Api } from '../workers/api';
import { notify } from './notices';
import { settleEdits } from './typing';
import { workspace } from './workspace';

export function editing(): Editing {
  if (!workspace.editing) throw new Error('Nothing is open.');
  return workspace.editing;
}

/** The archive that keeps `holder` from being changed, if there is one. */
export const sealOf = (holder: Entry): Entry | undefined => sealedBy(holder, workspace.host.game);
export const isEditable = (entry: Entry): boolean => sealOf(holderOf(entry)) === undefined;

/** Gives an entry the bytes that a worker makes from those that it has. */
export async function editEntry(
  { path }: Entry,
  label: string,
  make: (api: Remote<Api>, file: FileRef) => Promise<Bytes>,
): Promise<void> {
  await edits.editBytes(editing(), path, label, (file) => workspace.run('action', (api) => make(api, file)));
}

export async function editParts({ path }: Entry, label: string, parts: Part[]): Promise<void> {
  await edits.editParts(editing(), path, label, parts);
}

export async function replaceFile({ path, name }: Entry, file: File): Promise<void> {
  await settleEdits();
  await edits.replaceFile(editing(), path, `replace ${name}`, await bytesIn(file));
}

/** Without a name, deletes it. */
export async function renameMember({ path, name }: Entry, to?: string): Promise<void> {
  await settleEdits();
  await (to === undefined
    ? edits.deleteEntry(editing(), path, `delete ${name}`)
    : edits.renameEntry(editing(), path, `rename ${name}`, to));
}

/** `folder` is a PIZ, or a folder inside one. */
export async function addMembers(folder: Entry, files: File[]): Promise<void> {
  const { path } = folder.archive ? folder : holderOf(folder);
  const added = await Promise.all(
    files.map(async (file) => ({
      name: `${folder.path}/${file.name}`.slice(path.length + 1),
      bytes: await bytesIn(file),
    })),
  );
  await edits.addEntries(editing(), path, `add ${files.map(({ name }) => name).join(', ')}`, added);
}

/** `what` names the changes in Undo's label. */
export async function revert(game: EditedGame, what: string, changes: Change[]): Promise<void> {
  await edits.revertChanges(editing(), game, `revert ${what}`, changes);
}

export async function stepHistory(direction: 'undo' | 'redo'): Promise<void> {
  const label = await editing().stepBack(direction);
  if (label) notify(`${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}.`);
}
