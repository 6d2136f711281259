import type { CourseScript } from './course-script';
import { LEFT_OUT, TRACK_CODE, type TrackCode } from './track-code-table';

/**
 * The rows of the table that apply to this script. If the edition is unknown, the slots that the script fills decide
 * it.
 */
export function trackCodeOf(script: CourseScript): TrackCode[] {
  const { id, edition } = script;
  const clumps = script.slots('Clump_Filename');
  const fitting = TRACK_CODE.filter(
    ({ ids, needs }) => id !== undefined && ids.includes(id) && needs.every((slot) => clumps.has(slot)),
  );
  // Drive to Survive's rows name slots that every one of its scripts fills, so they fit best if they fit at all.
  const likeliest =
    edition ?? (fitting.some((row) => row.edition === 'Drive to Survive') ? 'Drive to Survive' : 'Fully Loaded');
  return fitting.filter((row) => (row.edition ?? likeliest) === likeliest);
}

/** Why the viewer does not draw the clump in this slot, if it is one of those that the table leaves out. */
export function reasonLeftOut(code: TrackCode[], slot: number): string | undefined {
  const keys = Object.keys(LEFT_OUT) as (keyof typeof LEFT_OUT)[];
  const key = keys.find((candidate) => code.some(({ leftOut }) => leftOut?.[candidate]?.includes(slot)));
  return key && LEFT_OUT[key];
}
