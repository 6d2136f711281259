import type { Call } from '../assets/script';
import type { CourseScript } from './course-script';
import { reasonLeftOut } from './track-code';
import type { TrackCode } from './track-code-table';

/** The slot of a clump and the slot of a matrix list that places it. A pair made by the track's code has no call. */
export interface Pair {
  clump: number;
  list: number;
  call?: Call;
}

/** The pairs that the course script makes, followed by those that the track's code makes. */
export function pairsOf(script: CourseScript, code: TrackCode[]): Pair[] {
  return [
    ...script
      .all('Clump_Mts_Pair', 'ExpObj_Clump_Mts_Pair', 'Physics_Object')
      .map((call) => ({ clump: Number(call.values[0]), list: Number(call.values[1]), call })),
    ...code
      .flatMap(({ pairs = {} }) => Object.entries(pairs))
      .flatMap(([clump, slots]) => slots.map((list) => ({ clump: Number(clump), list }))),
  ];
}

/** The slots of the matrix lists that place a model or leaves on screen. */
export async function pairedLists(script: CourseScript, code: TrackCode[]): Promise<Set<number>> {
  const [clumps, lists] = [script.slots('Clump_Filename'), script.slots('Mts_Filename')];
  const hasMatrices = async (slot: number): Promise<boolean> => (await script.matricesOf(lists.get(slot))).length > 0;
  const paired = new Set<number>();
  for (const { clump, list } of pairsOf(script, code))
    if (!reasonLeftOut(code, clump) && (await script.modelOf(clumps.get(clump)))) paired.add(list);
  for (const { crown, trees } of code.flatMap(({ leaves }) => leaves ?? [])) {
    for (const tree of trees) if ((await hasMatrices(tree)) && (await hasMatrices(crown))) paired.add(tree).add(crown);
  }
  return paired;
}
