import { holderOf } from '../library/editable';
import { type FileEntry, fileRef } from '../library/entry';
import { fileKey } from '../mods/change';
import { changesByFile } from '../mods/stack';
import { activeMods } from '../mods/stored-work';
import type { Editing } from './editing';

/**
 * The bytes that a file's parts are applied to: its original, or whatever has replaced that whole. A new part takes the place
 * of an earlier one, so a preview must count from these bytes and not from those that are shown.
 */
export async function partBaseOf(editing: Editing, entry: FileEntry): Promise<Blob> {
  const game = editing.gameOf(entry);
  if (!game) throw new Error(`${entry.path} is still being opened.`);
  const holder = holderOf(entry);
  const target = game.shown.targetOf(entry, holder);
  const all = changesByFile(activeMods(game.work)).get(fileKey(target)) ?? [];
  if (all.length === 0) return (await editing.workspace.run('action', (api) => api.copyOf(fileRef(entry)))).blob;

  const changes = all.filter(({ action }) => action !== 'part');
  const original = game.shown.originalOf(target.file);
  const underlay = {
    name: holder.name,
    original: original && fileRef(original),
    changes: { changes, contents: await editing.store.contentsFor(changes) },
  };
  const bytes = await editing.workspace.run('action', (api) => api.underlying(underlay, target.entry, game.edition));
  if (!bytes) throw new Error(`${entry.name} is no longer there.`);
  return new Blob([bytes]);
}
