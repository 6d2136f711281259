import { type Edition, isEdition } from './edition';

/** How many matrices one list may have. */
export const MATRIX_LIMITS: Record<Edition, number> = { 'Drive to Survive': 64, 'Fully Loaded': 48 };
/** A format sees one file and cannot tell the game, so it accepts what either accepts. */
export const MOST_MATRICES = Math.max(...Object.values(MATRIX_LIMITS));
/** How far from 0 a number of a matrix may be put. */
export const LARGEST_NUMBER = 100_000;

/**
 * How long a list that has `count` rows may be made, with the sentence that says so. Where nothing tells the edition,
 * the stricter limit holds, unless the list is already past it.
 */
export function listLimit(edition: string | undefined, count: number): { most: number; reason: string } {
  const guess: Edition = count > MATRIX_LIMITS['Fully Loaded'] ? 'Drive to Survive' : 'Fully Loaded';
  const held = isEdition(edition) ? edition : guess;
  const most = MATRIX_LIMITS[held];
  const doubt = isEdition(edition) ? '' : ' Nothing that is open tells which game this is.';
  return { most, reason: `${held} has room for ${most} matrices in a list.${doubt}` };
}
