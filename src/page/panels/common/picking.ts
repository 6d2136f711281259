/** The rows of a list that the user has selected together, by their keys. */
export interface Picks {
  keys: ReadonlySet<string>;
  /** The row from which Shift extends the selection. */
  anchor?: string;
}

/** Ctrl: adds a row or takes it out. The first pick also takes in `current`, which looked selected already. */
export function toggledKeys(keys: ReadonlySet<string>, key: string, current?: string): Set<string> {
  const next = new Set(keys.size === 0 && current !== undefined && current !== key ? [current] : keys);
  if (!next.delete(key)) next.add(key);
  return next;
}

export const toggled = ({ keys }: Picks, key: string, current?: string): Picks => ({
  keys: toggledKeys(keys, key, current),
  anchor: key,
});

/** Shift: the rows from the anchor to `key`. With `isAdding`, those that were selected stay so. */
export function extended(picks: Picks, all: string[], key: string, current?: string, isAdding = false): Picks {
  const anchor = [picks.anchor, current].find((start) => start !== undefined && all.includes(start)) ?? key;
  const ends = [all.indexOf(anchor), all.indexOf(key)];
  const range = all.slice(Math.min(...ends), Math.max(...ends) + 1);
  return { keys: new Set(isAdding ? [...picks.keys, ...range] : range), anchor };
}
