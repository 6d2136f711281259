import type { Bytes, FileRef } from '../../core/assets/address';
import { extensionOf, sameName } from '../../core/assets/names';
import { type Entry, fileRef } from '../../core/library/entry';
import type { Remote } from '../../core/workspace/job-queue';
import { type FileEdit, type MemberEdit, nameKey, storedName } from '../../games/mashed/assets/edits';
import { holderOf } from '../../games/mashed/install/editable';
import type { Api } from '../workers/api';
import { commit, settleEdits, useEdits } from './edit-history';
import { workspace } from './workspace';

function memberEditsOf({ path }: Entry): MemberEdit[] {
  const edit = useEdits.getState().shown.get(path);
  return edit && 'members' in edit ? edit.members : [];
}

/** The holder's edit, with a change made to one of its entries. */
function withMemberChange(entry: Entry, change: Partial<MemberEdit>): FileEdit {
  const holder = holderOf(entry);
  const edits = memberEditsOf(holder);
  const name = entry.member?.name ?? entry.name;
  const namesakes = holder.archive?.members.filter((member) => nameKey(member.name) === nameKey(name)) ?? [];
  const place = namesakes.findIndex((member) => member === entry.member);
  // Its number among the entries of that name on disk, where those that have since gone still count.
  const gone = edits.flatMap(({ from, to }) =>
    from && nameKey(from.name) === nameKey(name) && nameKey(to ?? '') !== nameKey(name) ? from.nth : [],
  );
  const nth = gone.sort((a, b) => a - b).reduce((number, other) => (other <= number ? number + 1 : number), place);
  const earlier = edits.find(({ from, to }) => to === name && (namesakes.length === 1 || from?.nth === nth));
  const changed = { ...(earlier ?? { from: { name, nth }, to: name }), ...change };
  return { members: earlier ? edits.map((edit) => (edit === earlier ? changed : edit)) : [...edits, changed] };
}

/** Replaces an entry's bytes with those that a worker makes from them. */
export function editEntry(
  { path }: Entry,
  label: string,
  make: (api: Remote<Api>, file: FileRef) => Promise<Bytes | ArrayBuffer>,
): Promise<void> {
  return commit(path, label, async (entry) => {
    const content = new Blob([await workspace.run('action', (api) => make(api, fileRef(entry)))]);
    return [holderOf(entry), holderOf(entry) === entry ? { content } : withMemberChange(entry, { content })];
  });
}

export async function replaceFile(entry: Entry, file: File): Promise<void> {
  await settleEdits();
  await editEntry(entry, `replace ${entry.name}`, async (api) => {
    await api.demandReadable(entry.name, file);
    return file.arrayBuffer();
  });
}

/** Without a name, deletes it. */
export async function renameMember({ path, name }: Entry, to?: string): Promise<void> {
  await settleEdits();
  await commit(path, `${to === undefined ? 'delete' : 'rename'} ${name}`, async (entry) => {
    if (to !== undefined && !sameName(extensionOf(to), extensionOf(name)))
      await workspace.run('action', async (api) => api.demandReadable(to, await api.exactBytes(fileRef(entry))));
    return [holderOf(entry), withMemberChange(entry, { to: to && storedName(to) })];
  });
}

/** `folder` is a PIZ, or a folder inside one. The files are copied, so that later changes on disk do not matter. */
export function addMembers(folder: Entry, files: File[]): Promise<void> {
  const { path } = folder.archive ? folder : holderOf(folder);
  return commit(path, `add ${files.map(({ name }) => name).join(', ')}`, async (archive) => {
    const added = await Promise.all(
      files.map(async (file) => ({
        to: storedName(`${folder.path}/${file.name}`.slice(path.length + 1)),
        content: new Blob([await file.arrayBuffer()]),
      })),
    );
    for (const { to, content } of added) await workspace.run('action', (api) => api.demandReadable(to, content));
    const taken = added.find(({ to }) => archive.archive?.members.some(({ name }) => nameKey(name) === nameKey(to)));
    if (taken)
      throw new Error(
        `${archive.name} already has ${taken.to}, ignoring letter case as the game does. Use Replace on that entry.`,
      );
    return [archive, { members: [...memberEditsOf(archive), ...added] }];
  });
}

export const revertMember = (path: string, member: MemberEdit): Promise<void> =>
  commit(path, `revert ${member.to ?? member.from?.name}`, async (entry) => [
    entry,
    { members: memberEditsOf(entry).filter((edit) => edit !== member) },
  ]);
