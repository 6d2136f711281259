import { archiveOf, type Entry, lineage } from './entry';
import type { GameLayout } from './game-layout';

/** The file that an entry's changes are written to: its archive, if that can be packed again, or else itself. */
export function holderOf(entry: Entry): Entry {
  const archive = archiveOf(entry);
  return archive?.archive?.repacking ? archive : entry;
}

/** The game folder that `entry` is in, or else the folder or file that it was opened with. */
export const editedTopOf = (entry: Entry, game: GameLayout): Entry =>
  game.installationOf(entry) ?? lineage(entry).at(1) ?? entry;

/**
 * The archive that keeps a file from being changed, if there is one. Only an archive that is a file of its own can be
 * packed again. A ZIP or disc around a whole game is no obstacle, because changes are named from the game's top.
 */
export function sealedBy(holder: Entry, game: GameLayout): Entry | undefined {
  const above = lineage(holder).slice(0, -1);
  const top = game.installationOf(holder);
  return above.slice(top ? above.indexOf(top) + 1 : 0).findLast(({ archive }) => archive);
}

export const sealedText = ({ name }: Entry): string =>
  `Files inside ${name} cannot be edited, because the viewer cannot rebuild it where it is. Export it as Originals, and open the result.`;
