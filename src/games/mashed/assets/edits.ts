import { foldersAbove, stemOf } from '../../../core/assets/names';
import { type Edition, PIZ_ENTRY_LIMITS } from './edition';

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
export function pizFaults(names: string[], edition: Edition, kept: ReadonlySet<number> = new Set()): string[] {
  const most = PIZ_ENTRY_LIMITS[edition];
  const faults =
    names.length > most ? [`It would have ${names.length} entries, and more than ${most} crash ${edition}.`] : [];
  const folders = new Set(names.flatMap((name) => foldersAbove(nameKey(name))));
  const keys = new Set(names.map(nameKey));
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
    if (folders.has(nameKey(name))) faults.push(`${name} would be the name of both an entry and a folder.`);
    if (foldersAbove(nameKey(name)).some((folder) => keys.has(folder)))
      faults.push(`${name} would lie in a folder that has the name of an entry.`);
    if (name === '') faults.push('An entry needs a name.');
  }
  return faults;
}

export function archiveNameWarning(name: string): string | undefined {
  const stem = stemOf(name);
  if (stem.length <= LONGEST_ARCHIVE_STEM) return undefined;
  return `The game cuts an archive’s name to ${LONGEST_ARCHIVE_STEM} letters, so it would look for ${stem.slice(0, LONGEST_ARCHIVE_STEM)}.piz, not ${name}.`;
}
