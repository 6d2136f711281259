import { type Entry, entriesUnder, isAlias } from './entry';
import type { GameLayout } from './game-layout';

/** The game folder at or beneath `tops`, however deep in discs and archives it lies, if there is exactly one. */
export function onlyGameIn(tops: Entry[], layout: GameLayout): Entry | undefined {
  const gamesIn = (entries: Entry[]): Entry[] =>
    entries.flatMap((top) => entriesUnder(top, (entry) => entry.children && layout.installationOf(entry) === entry));
  // An alias shows the files of another entry, so it counts only where that one is not among them.
  const own = gamesIn(tops.filter((top) => !isAlias(top)));
  const games = own.length > 0 ? own : gamesIn(tops);
  return games.length === 1 ? games[0] : undefined;
}
