// Carries edits over to a file that has changed on disk since they were made.
import { type FileEdit, type MemberEdit, nameKey } from '../assets/edits';
import { crc32 } from '../formats/codecs/crc32';
import { applyEdit, bytesIn, contentOf, membersOf } from './apply-edit';

/** An entry of an archive, or all of any other file. */
interface Part {
  name: string;
  nth: number;
  hash?: number;
  content: Blob;
  digest: string;
}

/** By name and number. */
type Version = Map<string, Part>;

export interface Rebased {
  edit?: FileEdit;
  /** The entries that the disk changed too, in a way that cannot be merged. There the edit wins. */
  clashes: string[];
}

const keyOf = ({ name, nth }: Pick<Part, 'name' | 'nth'>): string => `${nth} ${nameKey(name)}`;

async function versionOf(file: Blob, isArchive: boolean): Promise<Version> {
  const bytes = await bytesIn(file);
  const version: Version = new Map();
  const counts = new Map<string, number>();
  for (const member of isArchive ? await membersOf(file) : [{ name: '', size: file.size, steps: [] }]) {
    const { name, hash, offset = 0, size } = member;
    const nth = counts.get(nameKey(name)) ?? 0;
    counts.set(nameKey(name), nth + 1);
    const digest = `${size} ${crc32(bytes.subarray(offset, offset + size))}`;
    version.set(keyOf({ name, nth }), { name, nth, hash, digest, content: contentOf(file, member) });
  }
  return version;
}

/** How many changes `version` makes to `base`, if the disk has them all. */
function installedChanges(base: Version, version: Version, disk: Version): number {
  const changed = [...new Set([...base.keys(), ...version.keys()])].filter(
    (key) => base.get(key)?.digest !== version.get(key)?.digest,
  );
  return changed.every((key) => disk.get(key)?.digest === version.get(key)?.digest) ? changed.length : -1;
}

/** What makes an entry the same one as before, surest first. A renamed entry keeps its hash. */
const LIKENESSES: ((part: Part) => unknown)[] = [
  (part) => `${part.name} ${part.digest}`,
  ({ digest }) => digest,
  keyOf,
  ({ hash }) => hash,
];

function difference(before: Version, after: Version): MemberEdit[] {
  const [gone, added] = [new Set(before.values()), new Set(after.values())];
  const edits: MemberEdit[] = [];
  for (const likeness of LIKENESSES) {
    const candidates = new Map<unknown, Part[]>();
    for (const part of gone) candidates.set(likeness(part), [...(candidates.get(likeness(part)) ?? []), part]);
    for (const part of added) {
      const old = candidates.get(likeness(part))?.shift();
      if (!old) continue;
      gone.delete(old);
      added.delete(part);
      const content = old.digest === part.digest ? undefined : part.content;
      if (content ?? old.name !== part.name)
        edits.push({ from: { name: old.name, nth: old.nth }, to: part.name, content });
    }
  }
  return [
    ...edits,
    ...Array.from(gone, ({ name, nth }) => ({ from: { name, nth } })),
    ...Array.from(added, ({ name, content }) => ({ to: name, content })),
  ];
}

/** Two sets of changes to fixed fields, if no four-byte word is changed differently by both. */
async function merged(...versions: [before: Blob, mine: Blob, disk: Blob]): Promise<Blob | undefined> {
  if (versions.some(({ size }) => size !== versions[0].size)) return undefined;
  const [before, mine, disk] = await Promise.all(versions.map(bytesIn));
  const differs = (a: Uint8Array, b: Uint8Array, at: number): boolean =>
    a[at] !== b[at] || a[at + 1] !== b[at + 1] || a[at + 2] !== b[at + 2] || a[at + 3] !== b[at + 3];
  for (let at = 0; at < before.length; at += 4) {
    if (!differs(before, mine, at)) continue;
    if (differs(before, disk, at) && differs(mine, disk, at)) return undefined;
    disk.set(mine.subarray(at, at + 4), at);
  }
  return new Blob([disk]);
}

/** Only files of fixed fields can be merged so. Two repaintings of one texture must not be. */
const FIXED_FIELDS = /\.(bin|led|mts)$/i;

async function ontoDisk(edits: MemberEdit[], ancestor: Version, mine: Version, disk: Version, fileName: string) {
  const clashes: string[] = [];
  const members: MemberEdit[] = [];
  for (const edit of edits) {
    const { from, to, content } = edit;
    const key = keyOf(from ?? { name: to ?? '', nth: 0 });
    const [before, now] = [ancestor.get(key), disk.get(key)];
    const wanted = to === undefined ? undefined : mine.get(keyOf({ name: to, nth: from?.name === to ? from.nth : 0 }));
    const name = (from?.name ?? to) || fileName;
    const isRenamedOnly = to !== undefined && !content;
    const isAgreed = now?.digest === before?.digest || now?.digest === wanted?.digest || (now && isRenamedOnly);
    const both =
      !isAgreed &&
      before &&
      now &&
      content &&
      FIXED_FIELDS.test(name) &&
      (await merged(before.content, content, now.content));
    if (!isAgreed && !both) clashes.push(name);
    members.push({ ...edit, content: both || (now ? content : wanted?.content) });
  }
  return { members, clashes };
}

/**
 * `edits` are the states of one file's history, each made against `base`. The disk may hold one of them already, since
 * the user may have installed it: then each is counted from that one.
 */
export async function rebase(
  fileName: string,
  base: Blob,
  edits: (FileEdit | undefined)[],
  file: Blob,
): Promise<Rebased[]> {
  const isArchive = edits.every((edit) => !edit || 'members' in edit);
  const [original, disk] = [await versionOf(base, isArchive), await versionOf(file, isArchive)];
  const versions: Version[] = [];
  for (const edit of edits)
    versions.push(await versionOf((edit && (await applyEdit(base, edit)))?.blob ?? base, isArchive));
  const installed = versions.map((version) => installedChanges(original, version, disk));
  const ancestor = Math.max(...installed) > 0 ? versions[installed.indexOf(Math.max(...installed))] : original;

  const results: Rebased[] = [];
  for (const [index, version] of versions.entries()) {
    const edit = edits[index];
    const changes = ancestor === original && edit && 'members' in edit ? edit.members : difference(ancestor, version);
    const { members, clashes } = await ontoDisk(changes, ancestor, version, disk, fileName);
    const content = members.at(0)?.content;
    results.push({
      edit: isArchive ? (members.length > 0 ? { members } : undefined) : content && { content },
      clashes,
    });
  }
  return results;
}
