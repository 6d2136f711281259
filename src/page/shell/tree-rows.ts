import { hasWords } from '../../core/assets/names';
import { discsAmong } from '../../core/library/disc-files';
import { type Entry, lineage } from '../../core/library/entry';
import { titleOf } from '../../games/mashed/install/titles';

export interface TreeRow {
  entry: Entry;
  level: number;
  position: number;
  siblings: number;
  isExpanded: boolean;
  /** That of the entry, or of all the files of the disc that it stands for. */
  size: number;
}

const wordsOf = (filter: string): string[] =>
  filter
    .toLowerCase()
    .split(/[\s/\\]+/)
    .filter(Boolean);

/** The entries that the words find, in the order of the tree. */
function matchesOf(top: Entry, words: string[]): Entry[] {
  const found: Entry[] = [];
  const visit = (entry: Entry): void => {
    const title = titleOf(entry)?.name ?? '';
    if (hasWords(`${entry.name} ${title}`, `${entry.path} ${title}`, words)) found.push(entry);
    entry.children?.forEach(visit);
  };
  visit(top);
  return found;
}

/** The entries that match the filter's words, and the folders that lead to them. */
export function matching(top: Entry, filter: string): Set<Entry> | undefined {
  const words = wordsOf(filter);
  return words.length > 0 ? new Set(matchesOf(top, words).flatMap(lineage)) : undefined;
}

/** What Enter in the filter opens: the match whose whole name was typed last, or else the first. */
export function bestMatch(top: Entry, filter: string): Entry | undefined {
  const words = wordsOf(filter);
  const matches = matchesOf(top, words);
  return matches.find(({ name }) => name.toLowerCase() === words.at(-1)) ?? matches.at(0);
}

/** A folder that is selected with some of its contents only leads to them, or it would bring all the rest along. */
export function innermost(entries: Entry[]): Entry[] {
  const above = new Set(entries.flatMap((entry) => lineage(entry).slice(0, -1)));
  return entries.filter((entry) => !above.has(entry));
}

/** One row for each disc: its first image, unless another of its files leads to the selection. */
function withDiscsJoined(entries: Entry[], selection: Entry[]): Pick<TreeRow, 'entry' | 'size'>[] {
  const sizes = new Map(entries.map((entry) => [entry, entry.size]));
  for (const files of discsAmong(entries)) {
    const shown = files.find((file) => selection.includes(file)) ?? files[0];
    for (const file of files) if (file !== shown) sizes.delete(file);
    sizes.set(
      shown,
      files.reduce((sum, { size }) => sum + size, 0),
    );
  }
  return Array.from(sizes, ([entry, size]) => ({ entry, size }));
}

/** `toggled` holds the folders that the user has opened or closed. Under a filter the rest are open down to the matches. */
export function visibleRows(top: Entry, toggled: Map<string, boolean>, kept?: Set<Entry>, selected = top): TreeRow[] {
  const selection = lineage(selected);
  const rows: TreeRow[] = [];
  const keptIn = ({ children = [] }: Entry): Entry[] => (kept ? children.filter((child) => kept.has(child)) : []);
  const visit = (children: Entry[], level: number): void => {
    const shown = withDiscsJoined(children, selection);
    shown.forEach(({ entry, size }, index) => {
      const matches = keptIn(entry);
      const isExpanded = entry.children !== undefined && (toggled.get(entry.path) ?? matches.length > 0);
      rows.push({ entry, size, level, position: index + 1, siblings: shown.length, isExpanded });
      if (isExpanded) visit(matches.length > 0 ? matches : (entry.children ?? []), level + 1);
    });
  };
  visit(kept ? keptIn(top) : (top.children ?? []), 1);
  return rows;
}
