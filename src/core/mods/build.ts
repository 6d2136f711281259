// Original + changes = what the user sees, and what is installed.
import type { Bytes } from '../assets/address';
import type { Member } from '../assets/archive';
import { groupBy } from '../assets/group-by';
import { baseName } from '../assets/names';
import { toProblem } from '../assets/problem';
import type { Part } from '../compose/part-editor';
import type { RepackedEntry } from '../formats/format';
import { type Change, type ChangeSet, type ContentMap, pathOf } from './change';
import { asBlob, asBytes, asSource, type Data } from './data';
import { type EditContext, editorOf, partOf, readForEditing, tableOf } from './edited-file';
import { blobOf } from './hash';

/** A change that has no place in the game, and why. The others still take effect. */
export interface Skipped {
  change: Change;
  reason: string;
}

export interface Built {
  /** Undefined if the file is deleted, or was never there. */
  data?: Data;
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
  original: Data | undefined,
  changes: Change[],
  contents: ContentMap,
  context: EditContext,
  skipped: Skipped[],
): Promise<Data | undefined> {
  const skip = (some: Change[], reason: string): void =>
    void some.forEach((change) => skipped.push({ change, reason }));
  const whole = changes.find(({ action }) => action === 'replace' || action === 'delete');
  const base = whole?.action === 'replace' ? blobOf(contents, whole.content) : whole ? undefined : original;
  if (!base)
    skip(
      changes.filter((change) => change !== whole || !original),
      whole && original ? 'An earlier mod deletes it.' : NO_SUCH_FILE,
    );
  const partChanges = changes.filter((change) => change.action === 'part');
  if (!base || partChanges.length === 0) return base;

  const file = await readForEditing(name, await asBytes(base), context);
  const editor = await editorOf(file);
  try {
    if (!editor) throw new Error(`${file.name} has no parts that can be changed.`);
    const parts = new Map<Part, Change>();
    for (const change of partChanges) parts.set(await partOf(change, contents), change);
    const bytes = await editor.apply(file, [...parts.keys()], (part, reason) =>
      skip([parts.get(part) ?? partChanges[0]], reason),
    );
    return bytes === file.bytes ? base : bytes;
  } catch (error) {
    skip(partChanges, toProblem(error).message);
    return base;
  }
}

/** Reads no more of a file than its table. It gives nothing unless the file is an archive that can be packed again. */
async function openArchive(name: string, data: Data, { loader }: EditContext) {
  const source = asSource(data);
  const contents = await loader.readSource(baseName(name), source, { only: ({ repack }) => repack !== undefined });
  const [stored, repack] = [tableOf(contents, source.size), loader.formats.byId(contents.format?.id)?.repack];
  return stored && repack && { stored, repack };
}

const sliceOf = (archive: Data, { offset = 0, size }: Member): Data => archive.slice(offset, offset + size);

/**
 * `changes` are those of one file that take effect. `name` is the file's. An archive is put together from slices of its
 * original, so only the entries that change are read.
 */
export async function buildFile(
  name: string,
  original: Data | undefined,
  { changes, contents }: ChangeSet,
  context: EditContext,
): Promise<Built> {
  const skipped: Skipped[] = [];
  const [own, inner] = [
    changes.filter(({ entry }) => entry === undefined),
    changes.filter(({ entry }) => entry !== undefined),
  ];
  const data = await buildWhole(name, original, own, contents, context, skipped);
  if (data === original && inner.length === 0) return { data, skipped, faults: [] };

  const archive = data && (await openArchive(name, data, context));
  if (!data || !archive) {
    const reason = data ? `${name} is not an archive that can be packed again.` : NO_SUCH_FILE;
    return { data, skipped: [...skipped, ...inner.map((change) => ({ change, reason }))], faults: [] };
  }

  const [{ stored, repack }, { game }] = [archive, context.loader];
  const changesOf = groupBy(inner, ({ entry = '' }) => entry.toLowerCase());
  const table: (RepackedEntry & { entry: string })[] = [];
  // New entries go in the order of their names, so that the order of the changes makes no difference to the bytes.
  for (const key of new Set([...stored.keys(), ...[...changesOf.keys()].sort()])) {
    const [old, mine = []] = [stored.get(key), changesOf.get(key)];
    const entry = old?.entry ?? mine[0].entry ?? '';
    const before = old && mine.length > 0 ? sliceOf(data, old.member) : undefined;
    const content = await buildWhole(entry, before, mine, contents, context, skipped);
    if (!content && mine.length > 0) continue;
    const renamed = mine.find((change) => change.action === 'rename')?.to;
    table.push({
      entry,
      name: renamed === undefined && old ? old.member.name : game.storedName(renamed ?? entry),
      index: old?.index,
      content: content && content !== before ? asBlob(content) : undefined,
    });
  }
  const members = Array.from(stored.values(), ({ member }) => member);
  // Entries that the original has under the same name are accepted as they are, since the game ships them.
  const isKept = ({ name: now, index = -1 }: RepackedEntry): boolean =>
    data === original && members[index]?.name === now;
  const kept = new Set([...table.keys()].filter((at) => isKept(table[at])));
  return {
    data: inner.length > 0 ? await repack(asBlob(data), members, table) : data,
    entries: table.map(({ entry }) => entry),
    skipped,
    faults: game.archiveFaults(
      table.map((row) => row.name),
      kept,
      context.edition,
    ),
  };
}

/** A copy of one entry of a built archive, or of the whole file. */
export async function builtBytesOf(
  name: string,
  { data, entries }: Built,
  entry: string | undefined,
  context: EditContext,
): Promise<Bytes | undefined> {
  if (entry === undefined || !data) return data && asBytes(data.slice());
  const stored = [...((await openArchive(name, data, context))?.stored.values() ?? [])];
  const names = entries ?? stored.map((row) => row.entry);
  const index = names.findIndex((other) => other.toLowerCase() === entry.toLowerCase());
  return stored[index] && asBytes(sliceOf(data, stored[index].member));
}

export const describeSkipped = ({ change, reason }: Skipped): string =>
  `${pathOf(change)}${change.action === 'part' ? `, ${change.kind} ${change.name}` : ''}: ${reason}`;
