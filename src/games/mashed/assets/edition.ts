import type { Lookup } from '../../../core/library/lookup';

/** The games copy a PIZ's table into a buffer of this many entries without checking. */
export const PIZ_ENTRY_LIMITS = { 'Drive to Survive': 128, 'Fully Loaded': 256 } as const;

/** Which of the two games. */
export type Edition = keyof typeof PIZ_ENTRY_LIMITS;

export const isEdition = (name = ''): name is Edition => name in PIZ_ENTRY_LIMITS;

/** The edition of the game folder around `path`, if its files show which it is. */
export async function editionAt(path: string, lookup: Lookup): Promise<Edition | undefined> {
  const name = await lookup.edition(path);
  return isEdition(name) ? name : undefined;
}
