import type { Bytes } from '../assets/address';
import type { Member } from '../assets/archive';
import { assetOf, type Contents, problemsOf } from '../assets/asset';
import { baseName, UniqueNames } from '../assets/names';
import type { Loader } from '../compose/loader';
import type { EditedFile, Part, PartEditor } from '../compose/part-editor';
import { checkLimit } from '../formats/binary/limits';
import { bytesSource } from '../formats/binary/source';
import { sameBytes } from '../formats/binary/writer';
import type { Change, ContentMap, PartChange, Target } from './change';
import { addContent, contentOf } from './hash';

/** What every step of building or comparing needs. */
export interface EditContext {
  loader: Loader;
  edition?: string;
}

export async function readForEditing(path: string, bytes: Bytes, context: EditContext): Promise<EditedFile> {
  const name = baseName(path);
  return { ...context, name, bytes, contents: await context.loader.readSource(name, bytesSource(bytes)) };
}

export async function editorOf({ contents, loader }: EditedFile): Promise<PartEditor | undefined> {
  const name = contents.failure ? undefined : loader.formats.byId(contents.format?.id)?.editor;
  return name === undefined ? undefined : loader.game.editors[name]?.();
}

/** The name by which a change means each member. It is the stored one, with a suffix where two are the same. */
export function entryNames(members: Pick<Member, 'name'>[]): string[] {
  const names = new UniqueNames();
  return members.map(({ name }) => names.claim(name.replaceAll('\\', '/')));
}

export interface TableRow {
  entry: string;
  member: Member;
  index: number;
}

export interface EditedEntry extends TableRow {
  bytes: Bytes;
}

/** The table of an archive that can be packed again, by its entries' names in lower case. */
export function tableOf(contents: Contents, fileSize: number): Map<string, TableRow> | undefined {
  const archive = assetOf(contents, 'archive');
  if (!archive?.repacking) return undefined;
  // Entries may share their bytes, and many that did would take any amount of time and memory.
  checkLimit(
    'bytes in an archive that is edited',
    archive.members.reduce((sum, { size }) => sum + Math.min(size, fileSize), 0),
  );
  return new Map(
    entryNames(archive.members).map((entry, index) => [
      entry.toLowerCase(),
      { entry, member: archive.members[index], index },
    ]),
  );
}

/** The same, with each entry's bytes. */
export function entriesOf({ contents, bytes }: EditedFile): Map<string, EditedEntry> | undefined {
  const table = tableOf(contents, bytes.length);
  const withBytes = ([key, row]: [string, TableRow]): [string, EditedEntry] => {
    const { offset = 0, size } = row.member;
    return [key, { ...row, bytes: bytes.subarray(offset, offset + size) }];
  };
  return table && new Map(Array.from(table, withBytes));
}

/** Why the game could not read this file, if it could not. */
export function unreadableFault({ name, contents, loader }: EditedFile): string | undefined {
  const misnamed = loader.game.misnamedProblem(loader.formats, { name }, contents);
  const problem = misnamed ?? problemsOf(contents).find(({ kind }) => kind === 'damaged');
  return problem && `The game could not read it as ${name}: ${problem.message}`;
}

/** Why the game could not use this model in the place of `old`, if it could not. An archive's changed entries are checked too. */
export async function replacedModelFault(file: EditedFile, old: EditedFile): Promise<string | undefined> {
  const faultOf = (...files: EditedFile[]): string | undefined => {
    const [now, before] = files.map(({ contents }) => assetOf(contents, 'scene')?.placements.at(0)?.model);
    const fault = now && before && file.loader.game.modelFault(now, before);
    return fault && `The game could not use it as ${files[0].name}: ${fault}`;
  };
  const oldEntries = entriesOf(old);
  for (const [key, { entry, bytes }] of (oldEntries && entriesOf(file)) ?? []) {
    const before = oldEntries?.get(key)?.bytes;
    if (!before || sameBytes(before, bytes)) continue;
    const fault = faultOf(await readForEditing(entry, bytes, file), await readForEditing(entry, before, file));
    if (fault) return fault;
  }
  return faultOf(file, old);
}

export async function partOf({ kind, name, value, content }: PartChange, contents: ContentMap): Promise<Part> {
  return { kind, name, value, content: content === undefined ? undefined : await contentOf(contents, content) };
}

export async function changeOf(
  target: Target,
  { kind, name, value, content }: Part,
  contents: ContentMap,
): Promise<Change> {
  return {
    ...target,
    action: 'part',
    kind,
    name,
    ...(value !== undefined && { value }),
    ...(content && { content: await addContent(contents, content) }),
  };
}
