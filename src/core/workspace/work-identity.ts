// Decides which stored work belongs to what has been opened.
import { groupBy } from '../assets/group-by';
import type { StoredWork } from '../mods/stored-work';

/** What tells one opened game, folder or file from the others. */
export interface Identity {
  /** An edition of the game, or the name under which loose files were opened. */
  kind: string;
  isGame: boolean;
  /** The path and size of each file, which need no reading. */
  starts: string[];
  /** Each of `starts`, followed by a hash of the file's first bytes. */
  fingerprints(): Promise<string[]>;
}

const withoutLastWord = (text: string): string => text.slice(0, text.lastIndexOf(' '));

/** The share of two lists that is the same, of the longer. */
function overlap(a: string[], b: string[]): number {
  const known = new Set(a);
  return b.filter((item) => known.has(item)).length / Math.max(1, a.length, b.length);
}

/**
 * How sure it is that `work` was done to these files, or 0 if it was not. Up to half of them may differ, because a patch
 * or another tool has changed them. Outside a game, each file that the work changes must be the same.
 */
export async function likeness(
  work: Pick<StoredWork, 'kind' | 'fingerprints' | 'unsaved'>,
  identity: Identity,
): Promise<number> {
  // The edition may be told by a save, which comes and goes, so nearly all of a game's files outweigh it.
  const least = work.kind === identity.kind ? 0.5 : identity.isGame ? 0.9 : 1;
  // Sizes are compared first, which spares most folders any reading.
  if (overlap(work.fingerprints.map(withoutLastWord), identity.starts) <= least) return 0;
  const own = await identity.fingerprints();
  const byPath = groupBy(work.fingerprints, (text) => withoutLastWord(withoutLastWord(text)));
  const edited = identity.isGame ? [] : work.unsaved.flatMap(({ file }) => byPath.get(file.toLowerCase()) ?? []);
  const share = overlap(work.fingerprints, own);
  return share > least && edited.every((fingerprint) => own.includes(fingerprint)) ? share : 0;
}
