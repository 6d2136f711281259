import { archiveOf, type Entry, lineage } from '../../../core/library/entry';
import { installationOf } from './installation';

/** The file that holds an entry's edits: its PIZ, or itself. */
export function holderOf(entry: Entry): Entry {
  const archive = archiveOf(entry);
  return archive?.archive?.repacking ? archive : entry;
}

/**
 * The archive that keeps a file from being saved in its place, if there is one. Only a PIZ that is a file of its own
 * can be rebuilt. A ZIP or disc around a whole game is no obstacle, because changes are saved from the game's top.
 */
export function sealedBy(holder: Entry): Entry | undefined {
  const above = lineage(holder).slice(0, -1);
  const game = installationOf(holder);
  return above.slice(game ? above.indexOf(game) + 1 : 0).findLast(({ archive }) => archive);
}

export const isEditable = (entry: Entry): boolean => sealedBy(holderOf(entry)) === undefined;

export const sealedText = ({ name }: Entry): string =>
  `Files inside ${name} cannot be edited, because the viewer cannot rebuild it where it is. Export it as Originals, and open the result.`;
