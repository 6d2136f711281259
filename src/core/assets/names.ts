export const stemOf = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, '');
export const extensionOf = (name: string): string => name.slice(stemOf(name).length);
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
/** `a/b/c` gives `a` and `a/b`. */
export const foldersAbove = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
export const joinPath = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Numbers within names sort by value: 2.BUM before 10.BUM. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator('en', {
  numeric: true,
  sensitivity: 'base',
}).compare;

/** Hands out names that differ from each other even ignoring case: a.txd, then a (2).txd. */
export class UniqueNames {
  private readonly lastNumbers = new Map<string, number>();

  claim(name: string): string {
    const key = name.toLowerCase();
    let number = this.lastNumbers.get(key) ?? 0;
    let unique = name;
    while (this.lastNumbers.has(unique.toLowerCase())) {
      unique = `${stemOf(name)} (${++number})${extensionOf(name)}`;
    }
    this.lastNumbers.set(key, number);
    this.lastNumbers.set(unique.toLowerCase(), 1);
    return unique;
  }
}

const LONGEST_NAME = 120;

/** One part of a path that Windows, macOS and Linux all accept, and that cannot name another folder. */
export function safeName(name: string): string {
  const cut = name.length > LONGEST_NAME ? name.slice(0, LONGEST_NAME - 20) + name.slice(-20) : name;
  const safe = cut
    .toWellFormed()
    .normalize()
    .replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]/gu, '_')
    .replace(/[. ]$|^ /g, '_');
  return /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)|^$/i.test(safe) ? `_${safe}` : safe;
}
/** What operating systems leave in folders and ZIPs. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(__MACOSX\/|(thumbs\.db|desktop\.ini|\.DS_Store|\._[^/]*)$)/i.test(path);
/** What `?item=` calls each of these: its name, with a suffix where names repeat. */
export function itemNames(things: { name: string }[]): string[] {
  const names = new UniqueNames();
  return things.map(({ name }) => names.claim(name || 'unnamed'));
}

/** The index of the name that `?item=` gives, or 0 if there is no such name. */
export const indexOfItem = (names: string[], item: string | undefined): number =>
  Math.max(
    0,
    names.findIndex((name) => sameName(name, item ?? '')),
  );

/** The text without case or accents, for matching what the user typed. */
export const folded = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

/** Whether all the lower-case words are in the path, and at least one of them is in the name. */
export function hasWords(name: string, path: string, words: string[]): boolean {
  const [own, whole] = [name.toLowerCase(), path.toLowerCase()];
  return words.some((word) => own.includes(word)) && words.every((word) => whole.includes(word));
}
