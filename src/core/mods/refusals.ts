// The checks on the whole files and entries that a stranger's mod brings.
import { baseName } from '../assets/names';
import type { EditedFile } from '../compose/part-editor';
import { type Change, type ContentMap, pathOf } from './change';
import { type EditContext, entriesOf, readForEditing, replacedModelFault, unreadableFault } from './edited-file';
import { contentOf } from './hash';
import { programFault, renameFault } from './mod-paths';

/** Why this file, or an entry in it, could harm the computer. */
function dangerIn(file: EditedFile): string | undefined {
  const faultOf = (name: string, bytes: EditedFile['bytes']): string | undefined =>
    programFault(name, bytes) ?? file.loader.game.scriptFault(name, bytes);
  for (const { entry, bytes } of entriesOf(file)?.values() ?? []) {
    const fault = faultOf(entry, bytes);
    if (fault) return `${baseName(entry)}: ${fault}`;
  }
  return faultOf(file.name, file.bytes);
}

/** Why a mod may not make this change, if it may not. `old` is what it would replace. */
export async function refusalOf(
  change: Change,
  contents: ContentMap,
  context: EditContext,
  old?: EditedFile['bytes'],
): Promise<string | undefined> {
  if (change.action === 'rename') return renameFault(change.entry, change.to);
  if (change.action !== 'replace') return undefined;
  const file = await readForEditing(pathOf(change), await contentOf(contents, change.content), context);
  return (
    dangerIn(file) ??
    unreadableFault(file) ??
    (old && replacedModelFault(file, await readForEditing(file.name, old, context)))
  );
}
