import type { Remote } from 'comlink';
import { create } from 'zustand';
import type { Bytes, FileRef } from '../assets/address';
import type { Game } from '../assets/archive';
import { type FileEdit, type MemberEdit, nameKey, storedName } from '../assets/edits';
import { attachListing } from '../library/build-tree';
import { archiveOf, type Entry, entryAt, type FileEntry, fileRef, isFile, nextRevision } from '../library/entry';
import { detectGame } from '../library/game';
import type { Api } from '../workers/api';
import { foreground, library } from './jobs';
import { announceContent, closeRoot, refreshHooks } from './library';
import { messageOf, notify } from './notices';

/** By the path of a PIZ or a loose file. */
export type Changes = ReadonlyMap<string, FileEdit>;

interface EditsState {
  /** Each step that Undo can return to. The first has no changes. */
  history: { label: string; changes: Changes }[];
  at: number;
  /** How the tree now differs from the disk. */
  shown: Changes;
  /** The step that was last saved. */
  saved?: Changes;
  chosenGame?: Game;
}

const MOST_STEPS = 200;
const NO_CHANGES: Changes = new Map();

export const useEdits = create<EditsState>(() => ({
  history: [{ label: '', changes: NO_CHANGES }],
  at: 0,
  shown: NO_CHANGES,
}));

/** Where nothing tells, the stricter limit. */
export const gameFor = (entry: Entry): Game =>
  useEdits.getState().chosenGame ?? detectGame(entry)?.game ?? 'Drive to Survive';

/** The file that holds an entry's edits: its PIZ, or itself. */
export const holderOf = (entry: Entry): Entry => (archiveOf(entry)?.archive?.piz ? (archiveOf(entry) ?? entry) : entry);

let queue: Promise<unknown> = Promise.resolve();

/** Each edit starts from the bytes that the one before it left. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export function fileAt(path: string): FileEntry {
  const entry = entryAt(library, path);
  if (!entry || !isFile(entry)) throw new Error(`${path} is no longer open.`);
  return entry;
}

/** Puts the edited bytes in the file's place in the tree, or with no edit, those from the disk. */
async function show(path: string, edit: FileEdit | undefined, game?: Game): Promise<void> {
  const entry = fileAt(path);
  const original = entry.original ?? fileRef(entry);
  const result = edit && (await foreground.run((api) => api.applyEdit(original, edit, game)));
  const file: FileRef = result
    ? { ...original, size: result.blob.size, revision: nextRevision(), address: { blob: result.blob, steps: [] } }
    : original;
  const [listing] = entry.archive ? await foreground.run((api) => api.list([file])) : [];
  Object.assign(entry, file, { original: result && original });
  if (listing) attachListing(entry, listing);
  const shown = new Map(useEdits.getState().shown);
  if (result) shown.set(path, result.edit);
  else shown.delete(path);
  useEdits.setState({ shown });
}

function record(label: string): void {
  useEdits.setState(({ history, at, shown }) => {
    const kept = [...history.slice(0, at + 1), { label, changes: shown }].slice(-MOST_STEPS);
    return { history: kept, at: kept.length - 1 };
  });
  announceContent();
}

/** An edit that cannot be shown now, because its file is gone or stale, stays pending. */
async function showAll(changes: Changes): Promise<void> {
  for (const path of new Set([...useEdits.getState().shown.keys(), ...changes.keys()])) {
    await show(path, changes.get(path)).catch((error: unknown) =>
      notify(`Could not apply the changes to ${path}. ${messageOf(error)}`, true),
    );
  }
}

refreshHooks.reapplyEdits = () => inTurn(() => showAll(useEdits.getState().shown));

export const stepHistory = (direction: 1 | -1): Promise<void> =>
  inTurn(async () => {
    const { history, at } = useEdits.getState();
    if (!history[at + direction]) return;
    await showAll(history[at + direction].changes);
    useEdits.setState({ at: at + direction });
    announceContent();
    notify(direction < 0 ? `Undone: ${history[at].label}.` : `Redone: ${history[at + 1].label}.`);
  });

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

function commit(
  path: string,
  label: string,
  editOf: (entry: FileEntry) => Promise<[holder: Entry, edit: FileEdit | undefined]>,
): Promise<void> {
  return inTurn(async () => {
    const [holder, edit] = await editOf(fileAt(path));
    await show(holder.path, edit, gameFor(holder));
    record(label);
  });
}

/** Replaces an entry's bytes with those that a worker makes from them. */
export function editEntry(
  { path }: Entry,
  label: string,
  make: (api: Remote<Api>, file: FileRef) => Promise<Bytes | ArrayBuffer>,
): Promise<void> {
  return commit(path, label, async (entry) => {
    const content = new Blob([await foreground.run((api) => make(api, fileRef(entry)))]);
    return [holderOf(entry), holderOf(entry) === entry ? { content } : withMemberChange(entry, { content })];
  });
}

/** Without a name, deletes it. */
export const renameMember = ({ path, name }: Entry, to?: string): Promise<void> =>
  commit(path, `${to === undefined ? 'delete' : 'rename'} ${name}`, async (entry) => [
    holderOf(entry),
    withMemberChange(entry, { to: to && storedName(to) }),
  ]);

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
    const taken = added.find(({ to }) => archive.archive?.members.some(({ name }) => nameKey(name) === nameKey(to)));
    if (taken)
      throw new Error(
        `${archive.name} already has ${taken.to}, ignoring letter case as the game does. Use Replace on that entry.`,
      );
    return [archive, { members: [...memberEditsOf(archive), ...added] }];
  });
}

/** Takes back one entry's change, or all of a file's. */
export const revert = (path: string, member?: MemberEdit): Promise<void> =>
  commit(path, `revert ${member?.to ?? member?.from?.name ?? path}`, async (entry) => [
    entry,
    member && { members: memberEditsOf(entry).filter((edit) => edit !== member) },
  ]);

export function isUnsaved(under = ''): boolean {
  const { shown, saved, history, at } = useEdits.getState();
  return saved !== history[at].changes && [...shown.keys()].some((path) => `${path}/`.startsWith(under));
}

export function closeRootAsking(root: Entry): void {
  if (isUnsaved(`${root.path}/`) && !confirm(`${root.name} has changes that are not saved. Close it and lose them?`))
    return;
  const without = (changes: Changes): Changes => {
    const kept = [...changes].filter(([path]) => !`${path}/`.startsWith(`${root.path}/`));
    return kept.length === changes.size ? changes : new Map(kept);
  };
  useEdits.setState(({ history, shown }) => ({
    shown: without(shown),
    history: history.map((step) => ({ ...step, changes: without(step.changes) })),
  }));
  closeRoot(root);
}

addEventListener('beforeunload', (event) => isUnsaved() && event.preventDefault());
