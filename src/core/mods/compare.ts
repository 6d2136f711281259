// Finds the smallest changes that turn one version of a file into another.
import type { Bytes } from '../assets/address';
import type { EditedFile } from '../compose/part-editor';
import { sameBytes } from '../formats/binary/writer';
import type { Change, ContentMap, Target } from './change';
import { changeOf, type EditContext, type EditedEntry, editorOf, entriesOf, readForEditing } from './edited-file';
import { addContent } from './hash';

async function compareEntries(
  target: Target,
  before: Map<string, EditedEntry>,
  after: Map<string, EditedEntry>,
  contents: ContentMap,
  context: EditContext,
): Promise<Change[]> {
  const changes: Change[] = [];
  const gone = new Set([...before].filter(([key]) => !after.has(key)).map(([, old]) => old));
  for (const [key, { entry, bytes }] of after) {
    const old = before.get(key);
    const renamed = old ? undefined : [...gone].find((other) => sameBytes(other.bytes, bytes));
    if (renamed) {
      gone.delete(renamed);
      changes.push({ ...target, entry: renamed.entry, action: 'rename', to: entry });
    } else {
      const inner = { ...target, entry: old?.entry ?? entry };
      changes.push(...(await compareBytes(inner, entry, old?.bytes, bytes, contents, context)));
    }
  }
  return [...changes, ...Array.from(gone, ({ entry }): Change => ({ ...target, entry, action: 'delete' }))];
}

async function compareParts(
  target: Target,
  before: EditedFile,
  after: EditedFile,
  contents: ContentMap,
): Promise<Change[] | undefined> {
  const isComparable = before.contents.format?.id === after.contents.format?.id && !after.contents.failure;
  const parts = isComparable ? await (await editorOf(before))?.compare(before, after) : undefined;
  return parts && Promise.all(parts.map((part) => changeOf(target, part, contents)));
}

/** Undefined bytes mean that the file is not there. New content is added to `contents`. */
export async function compareBytes(
  target: Target,
  name: string,
  before: Bytes | undefined,
  after: Bytes | undefined,
  contents: ContentMap,
  context: EditContext,
): Promise<Change[]> {
  if (!after) return before ? [{ ...target, action: 'delete' }] : [];
  if (before && sameBytes(before, after)) return [];
  if (before) {
    const [old, now] = [await readForEditing(name, before, context), await readForEditing(name, after, context)];
    const isIntact = old.contents.warnings.length + now.contents.warnings.length === 0;
    const [oldEntries, entries] = target.entry === undefined && isIntact ? [entriesOf(old), entriesOf(now)] : [];
    if (oldEntries && entries) return compareEntries(target, oldEntries, entries, contents, context);
    const parts = await compareParts(target, old, now, contents);
    if (parts) return parts;
  }
  return [{ ...target, action: 'replace', content: await addContent(contents, after) }];
}
