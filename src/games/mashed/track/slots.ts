import type { Problem } from '../../../core/assets/problem';
import type { Edition } from '../assets/edition';
import { type Call, filesNamedBy } from '../assets/script';

/** The game keeps a file name in 64 bytes, including the NUL at its end. */
const LONGEST_FILE_NAME = 63;

/** How many slots the game has for each function. Slots are numbered from 0. */
const SLOT_COUNTS = new Map<string, [things: string, count: number, inDriveToSurvive?: number]>([
  ['Clump_Filename', ['clumps', 128, 64]],
  ['Mts_Filename', ['matrix lists', 16]],
  ['Spline_Filename', ['splines', 16]],
  ['General_Anim_Filename', ['animations', 8]],
  ['UVA_Filename', ['UV dictionaries', 8]],
  ['Sky_Filename', ['sky layers', 4]],
  ['RWP_Object', ['physics objects', 32]],
]);

/** If the edition is unknown, this gives the larger of the two counts. */
function slotCount(name: string, edition: Edition | undefined): number {
  const [, count = Number.POSITIVE_INFINITY, inDriveToSurvive = count] = SLOT_COUNTS.get(name) ?? [];
  return edition === 'Drive to Survive' ? inDriveToSurvive : count;
}

/**
 * The slot that a call fills, which is its first value. The engine reads a string there, as in
 * `Sky_Filename("sky.dff")`, as 0.
 */
export const slotOf = ({ values }: Call): number => Math.trunc(Number(values[0])) || 0;

export const hasSlot = (call: Call, edition: Edition | undefined): boolean =>
  slotOf(call) >= 0 && slotOf(call) < slotCount(call.name, edition);

/** The game checks none of these limits, and writes over whatever lies next to the slot. */
export function slotProblems(call: Call, edition: Edition | undefined): Problem[] {
  const [things] = SLOT_COUNTS.get(call.name) ?? [];
  const count = slotCount(call.name, edition);
  const messages = filesNamedBy(call)
    .filter(({ length }) => length > LONGEST_FILE_NAME)
    .map(
      ({ length }) => `the game has room for ${LONGEST_FILE_NAME} characters in a file name, and this has ${length}.`,
    );
  if (things && !hasSlot(call, edition))
    messages.push(
      `${edition ?? 'the game'} has room for ${count} ${things}, in slots 0 to ${count - 1}, and this is in slot ${slotOf(call)}.`,
    );
  return messages.map((message) => ({ kind: 'limit', line: call.line, message }));
}
