import { create } from 'zustand';
import type { FileRef } from '../../core/assets/address';
import { attachListing } from '../../core/library/build-tree';
import { type Entry, entryAt, type FileEntry, fileRef, isFile, nextRevision } from '../../core/library/entry';
import type { Edition } from '../../games/mashed/assets/edition';
import type { FileEdit } from '../../games/mashed/assets/edits';
import { sealedBy, sealedText } from '../../games/mashed/install/editable';
import { detectEdition } from '../../games/mashed/install/installation';
import { closeRoot, refreshHooks } from './library';
import { messageOf, notify } from './notices';
import { workspace } from './workspace';

/** By the path of a PIZ or a loose file. */
export type Changes = ReadonlyMap<string, FileEdit>;

interface EditsState {
  /** Each step that Undo can return to. */
  history: { label: string; changes: Changes }[];
  at: number;
  /** How the tree now differs from the disk. */
  shown: Changes;
  /** The step that was last saved. */
  saved?: Changes;
  chosenGame?: Edition;
  /** Text that has been typed into a script or a cell, and is not an edit yet. */
  typing?: { path: string; apply: () => Promise<void> };
}

const MOST_STEPS = 200;
const NO_CHANGES: Changes = new Map();

export const useEdits = create<EditsState>(() => ({
  history: [{ label: '', changes: NO_CHANGES }],
  at: 0,
  shown: NO_CHANGES,
}));

/** Where nothing tells, the stricter limit. */
export const gameFor = (entry: Entry): Edition =>
  useEdits.getState().chosenGame ?? detectEdition(entry)?.game ?? 'Drive to Survive';

let queue: Promise<unknown> = Promise.resolve();

/** Each edit starts from the bytes that the one before it left. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export function fileAt(path: string): FileEntry {
  const entry = entryAt(workspace.tree, path);
  if (!entry || !isFile(entry)) throw new Error(`${path} is no longer open.`);
  return entry;
}

/** By path, for each file that the history edits: the bytes that its edits count from, and those shown since. */
const bases = new Map<string, { base: Blob; shown: FileEdit[] }>();

/** From now on the entry is read from this copy, so the user can overwrite the file and still undo or save a backup. */
function adoptBase(entry: FileEntry, blob: Blob): void {
  entry.address = { origin: blob, steps: [] };
  bases.set(entry.path, { base: blob, shown: [] });
}

function withEdit(changes: Changes, path: string, edit: FileEdit | undefined): Changes {
  const changed = new Map(changes);
  if (edit) changed.set(path, edit);
  else changed.delete(path);
  return changed;
}

const reportFor = (path: string) => (error: unknown) =>
  notify(`Could not apply the changes to ${path}. ${messageOf(error)}`, true);

/** Puts the edited bytes in the file's place in the tree, or with no edit, those from the disk. */
async function show(path: string, edit: FileEdit | undefined, game?: Edition): Promise<void> {
  if (!edit && !entryAt(workspace.tree, path))
    return useEdits.setState(({ shown }) => ({ shown: withEdit(shown, path, undefined) }));
  const entry = fileAt(path);
  if (edit && !bases.has(path)) adoptBase(entry, await workspace.run('action', (api) => api.snapshot(fileRef(entry))));
  const original = entry.original ?? fileRef(entry);
  const result = edit && (await workspace.run('action', (api) => api.applyEdit(original, edit, game)));
  const file: FileRef = result
    ? { ...original, size: result.blob.size, revision: nextRevision(), address: { origin: result.blob, steps: [] } }
    : original;
  const [listing] = entry.archive ? await workspace.run('action', (api) => api.list([file])) : [];
  workspace.change(() => {
    Object.assign(entry, file, { original: result && original });
    if (listing) attachListing(entry, listing);
  });
  const since = bases.get(path);
  if (result && since) since.shown = [...since.shown, result.edit].slice(-MOST_STEPS);
  useEdits.setState(({ shown }) => ({ shown: withEdit(shown, path, result?.edit) }));
}

function record(label: string): void {
  useEdits.setState(({ history, at, shown }) => {
    const kept = [...history.slice(0, at + 1), { label, changes: shown }].slice(-MOST_STEPS);
    return { history: kept, at: kept.length - 1 };
  });
}

/** An edit that cannot be shown now, because its file is gone or stale, stays pending. */
async function showAll(changes: Changes): Promise<void> {
  for (const path of new Set([...useEdits.getState().shown.keys(), ...changes.keys()])) {
    await show(path, changes.get(path)).catch(reportFor(path));
  }
}

/** Rewrites the whole history of a file that was dropped again, so that it counts from what is on disk now. */
async function rebaseOn(entry: FileEntry, since: { base: Blob; shown: FileEdit[] }): Promise<void> {
  const { path, name } = entry;
  const { history, shown, saved } = useEdits.getState();
  const states = new Set([shown, ...history.map(({ changes }) => changes)]);
  const edits = [...new Set(Array.from(states, (changes) => changes.get(path)))];
  if (![...edits, ...since.shown].some(Boolean)) return void bases.delete(path);
  const disk = await workspace.run('action', (api) => api.snapshot(fileRef(entry)));
  const results = await workspace.run('action', (api) => api.rebase(name, since, edits, disk));
  adoptBase(entry, disk);
  const resultFor = (changes: Changes) => results[edits.indexOf(changes.get(path))];
  const moved = new Map(Array.from(states, (changes) => [changes, withEdit(changes, path, resultFor(changes).edit)]));
  useEdits.setState({
    history: history.map((step) => ({ ...step, changes: moved.get(step.changes) ?? step.changes })),
    shown: moved.get(shown),
    saved: saved && moved.get(saved),
  });
  const { clashes } = resultFor(shown);
  if (clashes.length > 0)
    notify(
      `${clashes.join(', ')} changed on disk too. Your version is shown; revert it under Changes to take the disk’s.`,
      true,
    );
}

refreshHooks.reapplyEdits = () =>
  inTurn(async () => {
    for (const [path, since] of bases) {
      const entry = entryAt(workspace.tree, path);
      if (entry && isFile(entry) && (entry.original ?? entry).address.origin !== since.base)
        await rebaseOn(entry, since).catch(reportFor(path));
    }
    await showAll(useEdits.getState().shown);
  });

export const stepHistory = (direction: 1 | -1): Promise<void> =>
  inTurn(async () => {
    const { history, at } = useEdits.getState();
    if (!history[at + direction]) return;
    await showAll(history[at + direction].changes);
    useEdits.setState({ at: at + direction });
    notify(direction < 0 ? `Undone: ${history[at].label}.` : `Redone: ${history[at + 1].label}.`);
  });

/** Turns typed text into an edit, and waits for all edits. Whatever reads or moves a file for the user starts with it. */
export async function settleEdits(): Promise<void> {
  await useEdits.getState().typing?.apply();
  await queue;
}

export function commit(
  path: string,
  label: string,
  editOf: (entry: FileEntry) => Promise<[holder: Entry, edit: FileEdit | undefined]>,
): Promise<void> {
  return inTurn(async () => {
    const [holder, edit] = await editOf(fileAt(path));
    const seal = sealedBy(holder);
    if (seal) throw new Error(sealedText(seal));
    await show(holder.path, edit, gameFor(holder));
    record(label);
  });
}

/** It works even on a file that has gone from the disk. */
export const revertFile = (path: string): Promise<void> =>
  inTurn(async () => {
    await show(path, undefined);
    record(`revert ${path}`);
  });

export function isUnsaved(under = ''): boolean {
  const { shown, saved, history, at, typing } = useEdits.getState();
  const paths = [...(saved === history[at].changes ? [] : shown.keys()), ...(typing ? [typing.path] : [])];
  return paths.some((path) => `${path}/`.startsWith(under));
}

const sameChanges = (a: Changes, b: Changes): boolean =>
  a.size === b.size && [...a].every(([path, edit]) => b.get(path) === edit);

export function closeRootAsking(root: Entry): void {
  if (isUnsaved(`${root.path}/`) && !confirm(`${root.name} has changes that are not saved. Close it and lose them?`))
    return;
  const without = (changes: Changes): Changes =>
    new Map([...changes].filter(([path]) => !`${path}/`.startsWith(`${root.path}/`)));
  useEdits.setState(({ history, at, shown, saved }) => {
    const steps = history.map((step) => ({ ...step, changes: without(step.changes) }));
    // A step that changed only this root would undo nothing.
    const isKept = steps.map(({ changes }, index) => index === 0 || !sameChanges(changes, steps[index - 1].changes));
    const kept = steps.filter((_, index) => isKept[index]);
    const keptAt = isKept.slice(0, at + 1).filter(Boolean).length - 1;
    const isSaved = saved && sameChanges(without(saved), kept[keptAt].changes);
    return { shown: without(shown), history: kept, at: keptAt, saved: isSaved ? kept[keptAt].changes : undefined };
  });
  for (const path of bases.keys()) if (`${path}/`.startsWith(`${root.path}/`)) bases.delete(path);
  closeRoot(root);
}

addEventListener('beforeunload', (event) => isUnsaved() && event.preventDefault());
