// Carries edits over to a file that has changed on disk since they were made.

import { bytesOf } from '../../../core/formats/binary/writer';
import { crc32 } from '../../../core/formats/codecs/crc32';
import { wordsOf } from '../../../core/formats/codecs/pixels';
import { type FileEdit, type MemberEdit, nameKey } from '../assets/edits';
import { applyEdit, bytesIn, contentOf, isSameBlob, membersOf } from './apply-edit';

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

const digestOf = (bytes: Uint8Array): string => `${bytes.length} ${crc32(bytes)}`;

async function versionOf(file: Blob, isArchive: boolean): Promise<Version> {
  const bytes = await bytesIn(file);
  const version: Version = new Map();
  const counts = new Map<string, number>();
  for (const member of isArchive ? await membersOf(file) : [{ name: '', size: file.size, steps: [] }]) {
    const { name, hash, offset = 0, size } = member;
    const nth = counts.get(nameKey(name)) ?? 0;
    counts.set(nameKey(name), nth + 1);
    const digest = digestOf(bytes.subarray(offset, offset + size));
    version.set(keyOf({ name, nth }), { name, nth, hash, digest, content: contentOf(file, member) });
  }
  return version;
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

/** Only files of fixed fields are merged. Two repaintings of one texture must not be. */
const FIXED_FIELDS = /\.(bin|led|mts)$/i;

/** As for the entries of an archive, but by four-byte word. Gives nothing if a word clashes. */
async function mergedWords(mine: Part, disk: Part, known: Part[]): Promise<Part | undefined> {
  const parts = [mine, disk, ...known];
  if (parts.some(({ content }) => content.size !== mine.content.size || content.size % 4 !== 0)) return undefined;
  const [wanted, now, ...earlier] = await Promise.all(
    parts.map(async ({ content }) => wordsOf(await bytesIn(content))),
  );
  for (const [at, word] of now.entries()) {
    if (word === wanted[at] || earlier.some((words) => words[at] === word)) continue;
    if (wanted[at] !== earlier[0][at]) return undefined;
    wanted[at] = word;
  }
  return { ...mine, content: new Blob([wanted]), digest: digestOf(bytesOf(wanted)) };
}

/**
 * What the user should see now. An entry on disk that is as in any `known` version came from the viewer, so `mine`
 * stands. Any other is another program's, and stays unless the user changed it too. The first known version is the base.
 */
async function merged(fileName: string, mine: Version, disk: Version, known: Version[]) {
  const [base] = known;
  const target = new Map(mine);
  const clashes: string[] = [];
  for (const key of new Set([...base.keys(), ...disk.keys()])) {
    const [before, wanted, now] = [base, mine, disk].map((version) => version.get(key));
    if ([mine, ...known].some((version) => version.get(key)?.digest === now?.digest)) continue;
    const name = (now ?? before)?.name || fileName;
    const renamed = [...mine.values()].find((part) => part.digest === before?.digest && !disk.has(keyOf(part)));
    if (wanted?.digest === before?.digest) {
      if (now) target.set(key, now);
      else target.delete(key);
    } else if (now && !wanted && renamed) target.set(keyOf(renamed), { ...now, name: renamed.name });
    else {
      const versions = known.flatMap((version) => version.get(key) ?? []);
      const both = before && wanted && now && FIXED_FIELDS.test(name) && (await mergedWords(wanted, now, versions));
      if (both) target.set(key, both);
      else clashes.push(name);
    }
  }
  return { target, clashes };
}

/**
 * Gives each of `edits`, which were made against `base`, as an edit of `file`. `shown` are the edits that the user has
 * had since `base` was read, any of which may have been installed.
 */
export async function rebase(
  fileName: string,
  { base, shown }: { base: Blob; shown: FileEdit[] },
  edits: (FileEdit | undefined)[],
  file: Blob,
): Promise<Rebased[]> {
  if (await isSameBlob(base, file)) return edits.map((edit) => ({ edit, clashes: [] }));
  const isArchive = [...shown, ...edits].every((edit) => !edit || 'members' in edit);
  const versions = new Map<FileEdit | undefined, Version>();
  for (const edit of new Set([undefined, ...shown, ...edits]))
    versions.set(edit, await versionOf((edit && (await applyEdit(base, edit)))?.blob ?? base, isArchive));
  const versionsOf = (some: typeof edits): Version[] => some.flatMap((edit) => versions.get(edit) ?? []);
  const [disk, known] = [await versionOf(file, isArchive), versionsOf([undefined, ...shown])];

  const results: Rebased[] = [];
  for (const version of versionsOf(edits)) {
    const { target, clashes } = await merged(fileName, version, disk, known);
    const members = difference(disk, target);
    const content = members.at(0)?.content;
    results.push({
      edit: isArchive ? (members.length > 0 ? { members } : undefined) : content && { content },
      clashes,
    });
  }
  return results;
}
