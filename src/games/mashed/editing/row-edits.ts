// Changes one row of a matrix list, as the user sees the list, in one step for Undo.
import { assetOf } from '../../../core/assets/asset';
import type { Table } from '../../../core/assets/tables';
import { holderOf, sealedBy, sealedText } from '../../../core/library/editable';
import { entryAt, type FileEntry, isFile, nextRevision } from '../../../core/library/entry';
import { type Change, fileKey, type PartChange, targetKey } from '../../../core/mods/change';
import { changesByFile } from '../../../core/mods/stack';
import { activeMods, type StoredWork } from '../../../core/mods/stored-work';
import type { Editing, Outcome } from '../../../core/workspace/editing';
import { editParts } from '../../../core/workspace/edits';
import { partBaseOf } from '../../../core/workspace/part-base';
import { addedName, deletionPart, type RowPart, rowNameOf, rowPart, rowsAfter, sameNumbers } from './matrix-rows';

export interface RowEdit {
  /** Counted in the list as it is shown. */
  row: number;
  /** The numbers that the user saw in that row. */
  was: number[];
  /** Its new numbers. Without them, it is deleted. */
  numbers?: number[];
  /** The row stays, and a copy with the new numbers goes to the end of the list. */
  isCopy?: boolean;
}

function listAt({ workspace }: Editing, path: string): FileEntry {
  const entry = entryAt(workspace.tree, path);
  if (!entry || !isFile(entry)) throw new Error(`${path} is no longer there.`);
  return entry;
}

/** The list that the parts count their rows in. */
async function baseTable(editing: Editing, entry: FileEntry): Promise<Table> {
  const origin = await partBaseOf(editing, entry);
  const { path, name } = entry;
  const file = { path, name, size: origin.size, revision: nextRevision(), address: { origin, steps: [] } };
  const { contents } = await editing.workspace.run('action', (api) => api.describe(file, 'near'));
  const table = assetOf(contents, 'tables')?.tables.at(0);
  if (!table) throw new Error(`${name} has no matrices.`);
  return table;
}

function partFor(table: Table, parts: RowPart[], { row, was, numbers, isCopy }: RowEdit): RowPart {
  const found = rowsAfter(table, parts).at(row);
  if (!found || !sameNumbers(found.numbers, was)) throw new Error('The list has changed meanwhile. Try again.');
  if (!numbers) return deletionPart(found.name);
  if (!isCopy) return rowPart({ ...found, numbers });
  // Two users who copy the same row must get different names, or their mods would conflict.
  const mark = Array.from(crypto.getRandomValues(new Uint8Array(3)), (byte) => byte.toString(16).padStart(2, '0'));
  return rowPart({ name: addedName(parts, mark.join('')), numbers, flags: found.flags });
}

export async function editRow(editing: Editing, path: string, label: string, edit: RowEdit): Promise<boolean> {
  const entry = listAt(editing, path);
  const game = editing.gameOf(entry);
  if (!game) throw new Error(`${path} is still being opened.`);
  const seal = sealedBy(holderOf(entry), editing.workspace.host.game);
  if (seal) throw new Error(sealedText(seal));
  const target = game.shown.targetOf(entry, holderOf(entry));
  const isOfList = (change: Change): boolean => targetKey(change) === targetKey(target);
  const isPart = (change: Change): change is PartChange => change.action === 'part' && isOfList(change);

  // A file that is the user's own stays one change, with the part written into it.
  if (game.work.unsaved.some((change) => change.action === 'replace' && isOfList(change))) {
    await editing.inTurn(() => Promise.resolve());
    return editParts(editing, path, label, [partFor(await baseTable(editing, listAt(editing, path)), [], edit)]);
  }

  const partsIn = (work: StoredWork): PartChange[] =>
    (changesByFile(activeMods(work)).get(fileKey(target)) ?? []).filter(isPart);
  async function outcomeFor(work: StoredWork): Promise<Outcome> {
    const table = await baseTable(editing, listAt(editing, path));
    const part = partFor(table, partsIn(work), edit);
    const unsaved = work.unsaved.filter((change) => !isPart(change) || rowNameOf(table, change) !== part.name);
    // An edit that gives what the original and the mods give is no change, as when the user deletes their own copy.
    const beneath = rowsAfter(table, partsIn({ ...work, unsaved })).find(({ name }) => name === part.name)?.numbers;
    const isUndone = beneath && edit.numbers ? sameNumbers(beneath, edit.numbers) : beneath === edit.numbers;
    return { work: { ...work, unsaved: isUndone ? unsaved : [...unsaved, { ...target, action: 'part', ...part }] } };
  }
  return editing.step(game, label, outcomeFor, { isStrict: true });
}
