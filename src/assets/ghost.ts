import type { Floats } from './model';
import type { Path } from './motion';

export const GHOST_FRAMES_PER_SECOND = 7.5;

/** One recorded lap. */
export interface Ghost {
  /** A course id or a menu row: which is not established. */
  track: number;
  /** XYZW for each frame. */
  rotations: Floats;
  positions: Floats;
}
export function ghostPath({ positions, rotations }: Ghost): Path {
  const times = Array.from({ length: positions.length / 3 }, (_, frame) => frame / GHOST_FRAMES_PER_SECOND);
  return { seconds: times.at(-1) ?? 0, times, positions, rotations };
}
