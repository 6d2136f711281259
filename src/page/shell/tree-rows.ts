import { hasWords } from '../../core/assets/names';
import type { Entry } from '../../core/library/entry';

export interface TreeRow {
  entry: Entry;
  level: number;
  position: number;
  siblings: number;
  isExpanded: boolean;
}

/** The entries that match the filter's words, and the folders that lead to them. */
export function matching(top: Entry, filter: string): Set<Entry> | undefined {
  const words = filter
    .toLowerCase()
    .split(/[\s/\\]+/)
    .filter(Boolean);
  if (words.length === 0) return undefined;
  const kept = new Set<Entry>();
  const visit = (entry: Entry): void => {
    if (hasWords(entry.name, entry.path, words)) {
      for (let above: Entry | undefined = entry; above && !kept.has(above); above = above.parent) kept.add(above);
    }
    entry.children?.forEach(visit);
  };
  visit(top);
  return kept;
}

/** `toggled` holds the folders that the user has opened or closed. Under a filter the rest are open down to the matches. */
export function visibleRows(top: Entry, toggled: Map<string, boolean>, kept?: Set<Entry>): TreeRow[] {
  const rows: TreeRow[] = [];
  const keptIn = ({ children = [] }: Entry): Entry[] => (kept ? children.filter((child) => kept.has(child)) : []);
  const visit = (children: Entry[], level: number): void => {
    children.forEach((entry, index) => {
      const matches = keptIn(entry);
      const isExpanded = entry.children !== undefined && (toggled.get(entry.path) ?? matches.length > 0);
      rows.push({ entry, level, position: index + 1, siblings: children.length, isExpanded });
      if (isExpanded) visit(matches.length > 0 ? matches : (entry.children ?? []), level + 1);
    });
  };
  visit(kept ? keptIn(top) : (top.children ?? []), 1);
  return rows;
}
