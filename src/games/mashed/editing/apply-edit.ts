import type { Bytes } from '../../../core/assets/address';
import type { Member } from '../../../core/assets/archive';
import { assetOf, problemsOf } from '../../../core/assets/asset';
import { describeProblem } from '../../../core/assets/problem';
import { blobSource } from '../../../core/formats/binary/source';
import { sameBytes } from '../../../core/formats/binary/writer';
import { readFile } from '../../../core/formats/read-file';
import { FormatRegistry } from '../../../core/formats/registry';
import type { Edition } from '../assets/edition';
import { type FileEdit, type MemberEdit, nameKey, pizFaults } from '../assets/edits';
import { misnamedProblem } from '../formats/misnamed';
import { type RepackedEntry, repackPiz } from '../formats/piz-repack';
import { MASHED_FORMATS } from '../formats/registry';

const formats = new FormatRegistry(MASHED_FORMATS);

export const bytesIn = (blob: Blob): Promise<Bytes> => blobSource(blob).read(0, blob.size);
export const isSameBlob = async (a: Blob, b: Blob): Promise<boolean> =>
  a.size === b.size && sameBytes(await bytesIn(a), await bytesIn(b));
export const contentOf = (archive: Blob, { offset = 0, size }: Member): Blob => archive.slice(offset, offset + size);

export async function membersOf(archive: Blob): Promise<Member[]> {
  const contents = await readFile(formats, 'a.piz', blobSource(archive));
  const members = assetOf(contents, 'archive')?.members;
  if (!members) throw new Error(contents.failure ? describeProblem(contents.failure) : 'It is no longer an archive.');
  return members;
}

/** The new table, and those of the edits that make a difference. A new entry never takes the place of an old one. */
async function resolve(
  original: Blob,
  members: Member[],
  edits: MemberEdit[],
): Promise<{ entries: RepackedEntry[]; live: MemberEdit[] }> {
  const named = (name: string): number[] =>
    [...members.keys()].filter((index) => nameKey(members[index].name) === nameKey(name));
  const entries: (RepackedEntry | undefined)[] = members.map(({ name }, index) => ({ name, index }));
  const live: MemberEdit[] = [];
  for (const { from, to, content } of edits) {
    const index = from && named(from.name).at(from.nth);
    if (index === undefined) {
      if (to === undefined || !content) continue;
      entries.push({ name: to, content });
      live.push({ to, content });
      continue;
    }
    const { name } = members[index];
    const changed = content && !(await isSameBlob(content, contentOf(original, members[index]))) ? content : undefined;
    entries[index] = to === undefined ? undefined : { name: to, index, content: changed };
    if (to !== name || changed) live.push({ from: { name, nth: named(name).indexOf(index) }, to, content: changed });
  }
  return { entries: entries.filter((entry) => entry !== undefined), live };
}

function refuseFaults(entries: RepackedEntry[], members: Member[], game: Edition): void {
  const kept = new Set([...entries.keys()].filter((at) => members[entries[at].index ?? -1]?.name === entries[at].name));
  const faults = pizFaults(
    entries.map(({ name }) => name),
    game,
    kept,
  );
  if (faults.length > 0) throw new Error(faults.join(' '));
}

/** The edited file, or undefined if it would be the same as the original. Without `game`, nothing is refused. */
export async function applyEdit(
  original: Blob,
  edit: FileEdit,
  game?: Edition,
): Promise<{ blob: Blob; edit: FileEdit } | undefined> {
  if ('content' in edit) return (await isSameBlob(original, edit.content)) ? undefined : { blob: edit.content, edit };
  const members = await membersOf(original);
  const { entries, live } = await resolve(original, members, edit.members);
  if (game) refuseFaults(entries, members, game);
  return live.length > 0 ? { blob: await repackPiz(original, members, entries), edit: { members: live } } : undefined;
}

async function demandReadsBack(name: string, content: Blob): Promise<void> {
  const { failure } = await readFile(formats, name, blobSource(content));
  if (failure?.kind === 'damaged') throw new Error(`${name} does not read back. ${describeProblem(failure)}`);
}

/** Refuses content that the game could not read as a file of this name. */
export async function demandReadable(name: string, content: Blob): Promise<void> {
  const contents = await readFile(formats, name, blobSource(content));
  const problem =
    misnamedProblem(formats, name, contents) ?? problemsOf(contents).find(({ kind }) => kind === 'damaged');
  if (!problem) return;
  const advice = assetOf(contents, 'pictures') ? ' To change one texture, select it and use Replace this texture.' : '';
  throw new Error(`The game could not read it as ${name}: ${problem.message}${advice}`);
}

/** Reads a result back before it is saved: every entry must hold what it should, and what was edited must open. */
export async function checkEdited(
  name: string,
  original: Blob,
  edited: Blob,
  edit: FileEdit,
  game: Edition,
): Promise<void> {
  if ('content' in edit) return demandReadsBack(name, edited);
  const [before, after] = [await membersOf(original), await membersOf(edited)];
  const { entries } = await resolve(original, before, edit.members);
  refuseFaults(entries, before, game);
  if (after.length !== entries.length)
    throw new Error(`${name} reads back with ${after.length} entries, not ${entries.length}.`);
  for (const [at, { name: wanted, index = -1, content }] of entries.entries()) {
    const isRight =
      after[at].name === wanted &&
      (await isSameBlob(contentOf(edited, after[at]), content ?? contentOf(original, before[index])));
    if (!isRight) throw new Error(`${wanted} does not read back from ${name} as it should.`);
    if (content) await demandReadsBack(wanted, content);
  }
}
