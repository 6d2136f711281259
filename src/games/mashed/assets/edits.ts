import { stemOf } from '../../../core/assets/names';
import { type Edition, PIZ_ENTRY_LIMITS } from './edition';

/** A change to one entry of a PIZ. */
export interface MemberEdit {
  /** The stored name, and which of the entries with that name it is. Left out for a new entry. */
  from?: { name: string; nth: number };
  /** Its name now. Left out for a deleted entry. */
  to?: string;
  content?: Blob;
}

/** How a file differs from the one on disk. */
export type FileEdit = { content: Blob } | { members: MemberEdit[] };

/** The file beside an extracted PIZ's entries that gives their order and hashes. */
export const MANIFEST_NAME = 'piz.json';

const LONGEST_NAME = 0x73;
const LONGEST_ARCHIVE_STEM = 8;

/** As the game compares names. */
export const nameKey = (name: string): string => name.replaceAll('\\', '/').toLowerCase();

/** The game upper-cases only plain letters. */
export const storedName = (name: string): string =>
  name.replaceAll('\\', '/').replace(/[a-z]+/g, (letters) => letters.toUpperCase());

/** Why an archive of these names would crash the game or lose an entry. Names in `kept` were there already. */
export function pizFaults(names: string[], game: Edition, kept: ReadonlySet<number> = new Set()): string[] {
  const most = PIZ_ENTRY_LIMITS[game];
  const faults =
    names.length > most ? [`It would have ${names.length} entries, and more than ${most} crash ${game}.`] : [];
  const seen = new Map<string, number>();
  for (const [index, name] of names.entries()) {
    const twin = seen.get(nameKey(name));
    if (twin !== undefined && !(kept.has(twin) && kept.has(index)))
      faults.push(`Two entries have the same name to the game, which ignores letter case: ${name}.`);
    seen.set(nameKey(name), index);
    if (kept.has(index)) continue;
    if (name.length > LONGEST_NAME)
      faults.push(`${name} has ${name.length} letters, and an entry’s name may have ${LONGEST_NAME}.`);
    if (/[^\x01-\xff]/.test(name)) faults.push(`${name} has a letter that is not Latin-1.`);
    if (name === '') faults.push('An entry needs a name.');
  }
  return faults;
}

export function archiveNameWarning(name: string): string | undefined {
  const stem = stemOf(name);
  if (stem.length <= LONGEST_ARCHIVE_STEM) return undefined;
  return `The game cuts an archive’s name to ${LONGEST_ARCHIVE_STEM} letters, so it would look for ${stem.slice(0, LONGEST_ARCHIVE_STEM)}.piz, not ${name}.`;
}
