// Original + changes = what the user sees, and what is installed.
import type { Bytes } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { toProblem } from '../assets/problem';
import type { Part } from '../compose/part-editor';
import type { RepackedEntry } from '../formats/format';
import { type Change, type ChangeSet, type ContentMap, pathOf } from './change';
import { type EditContext, editorOf, entriesOf, entryNames, partOf, readForEditing } from './edited-file';
import { bytesIn, contentOf } from './hash';

/** A change that has no place in the game, and why. The others still take effect. */
export interface Skipped {
  change: Change;
  reason: string;
}

export interface Built {
  /** Undefined if the file is deleted, or was never there. */
  bytes?: Bytes;
  /** For an archive that was packed again: how changes name each of its entries, in the order of its table. */
  entries?: string[];
  skipped: Skipped[];
  /** The game's limits that the result exceeds. */
  faults: string[];
}

export const NO_SUCH_FILE = 'The game has no such file.';

/** Applies what one file or entry has of replacing, deleting and changing parts. */
async function buildWhole(
  name: string,
  original: Bytes | undefined,
  changes: Change[],
  contents: ContentMap,
  context: EditContext,
  skipped: Skipped[],
): Promise<Bytes | undefined> {
  const skip = (some: Change[], reason: string): void =>
    void some.forEach((change) => skipped.push({ change, reason }));
  const whole = changes.find(({ action }) => action === 'replace' || action === 'delete');
  const base = whole?.action === 'replace' ? await contentOf(contents, whole.content) : whole ? undefined : original;
  if (!base)
    skip(
      changes.filter((change) => change !== whole || !original),
      whole && original ? 'An earlier mod deletes it.' : NO_SUCH_FILE,
    );
  const partChanges = changes.filter((change) => change.action === 'part');
  if (!base || partChanges.length === 0) return base;

  const file = await readForEditing(name, base, context);
  const editor = await editorOf(file);
  try {
    if (!editor) throw new Error(`${file.name} has no parts that can be changed.`);
    const parts = new Map<Part, Change>();
    for (const change of partChanges) parts.set(await partOf(change, contents), change);
    return await editor.apply(file, [...parts.keys()], (part, reason) =>
      skip([parts.get(part) ?? partChanges[0]], reason),
    );
  } catch (error) {
    skip(partChanges, toProblem(error).message);
    return base;
  }
}

/** `changes` are those of one file that take effect. `name` is the file's. */
export async function buildFile(
  name: string,
  original: Bytes | undefined,
  { changes, contents }: ChangeSet,
  context: EditContext,
): Promise<Built> {
  const skipped: Skipped[] = [];
  const [own, inner] = [
    changes.filter(({ entry }) => entry === undefined),
    changes.filter(({ entry }) => entry !== undefined),
  ];
  const bytes = await buildWhole(name, original, own, contents, context, skipped);
  if (bytes === original && inner.length === 0) return { bytes, skipped, faults: [] };

  const { game, formats } = context.loader;
  const file = bytes && (await readForEditing(name, bytes, context));
  const [stored, repack] = [file && entriesOf(file), formats.byId(file?.contents.format?.id)?.repack];
  if (!bytes || !stored || !repack) {
    const reason = bytes ? `${name} is not an archive that can be packed again.` : NO_SUCH_FILE;
    return { bytes, skipped: [...skipped, ...inner.map((change) => ({ change, reason }))], faults: [] };
  }

  const changesOf = groupBy(inner, ({ entry = '' }) => entry.toLowerCase());
  const table: (RepackedEntry & { entry: string })[] = [];
  // New entries go in the order of their names, so that the order of the changes makes no difference to the bytes.
  for (const key of new Set([...stored.keys(), ...[...changesOf.keys()].sort()])) {
    const [old, mine = []] = [stored.get(key), changesOf.get(key)];
    const entry = old?.entry ?? mine[0].entry ?? '';
    const content = await buildWhole(entry, old?.bytes, mine, contents, context, skipped);
    if (!content) continue;
    const renamed = mine.find((change) => change.action === 'rename')?.to;
    table.push({
      entry,
      name: renamed === undefined && old ? old.member.name : game.storedName(renamed ?? entry),
      index: old?.index,
      content: content === old?.bytes ? undefined : new Blob([content]),
    });
  }
  const members = Array.from(stored.values(), ({ member }) => member);
  // Entries that the original has under the same name are accepted as they are, since the game ships them.
  const isKept = ({ name: now, index = -1 }: RepackedEntry): boolean =>
    bytes === original && members[index]?.name === now;
  const kept = new Set([...table.keys()].filter((at) => isKept(table[at])));
  return {
    bytes: inner.length > 0 ? await bytesIn(await repack(new Blob([bytes]), members, table)) : bytes,
    entries: table.map(({ entry }) => entry),
    skipped,
    faults: game.archiveFaults(
      table.map((row) => row.name),
      kept,
      context.edition,
    ),
  };
}

/** The bytes of one entry of a built archive, or of the whole file. */
export async function builtBytesOf(
  name: string,
  built: Built,
  entry: string | undefined,
  context: EditContext,
): Promise<Bytes | undefined> {
  if (entry === undefined || !built.bytes) return built.bytes;
  const stored = [...(entriesOf(await readForEditing(name, built.bytes, context))?.values() ?? [])];
  const names = built.entries ?? entryNames(stored.map(({ member }) => member));
  return stored[names.findIndex((other) => other.toLowerCase() === entry.toLowerCase())]?.bytes;
}

export const describeSkipped = ({ change, reason }: Skipped): string =>
  `${pathOf(change)}${change.action === 'part' ? `, ${change.kind} ${change.name}` : ''}: ${reason}`;
