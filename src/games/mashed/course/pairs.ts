import type { Call } from '../assets/script';
import type { CourseScript } from './course-script';
import type { TrackCode } from './track-code-table';

/** A clump's slot with the slot of a matrix list that places it. It has no call if the track's code makes it. */
export interface Pair {
  clump: number;
  list: number;
  call?: Call;
}

/** The script's pairs, then those of the track's code. */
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

/** The slots of the matrix lists that place a model or leaves. */
export function pairedLists(script: CourseScript, code: TrackCode[]): Set<number> {
  const clumps = script.slots('Clump_Filename');
  return new Set([
    ...pairsOf(script, code).flatMap(({ clump, list }) => (clumps.has(clump) ? list : [])),
    ...code.flatMap(({ leaves }) => leaves?.crown ?? []),
  ]);
}
