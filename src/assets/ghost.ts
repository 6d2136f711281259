import type { Floats } from './model';

export const GHOST_FRAMES_PER_SECOND = 7.5;

/** One recorded lap. */
export interface Ghost {
  /** A course id or a menu row: which is not established. */
  track: number;
  /** XYZW for each frame. */
  rotations: Floats;
  positions: Floats;
}
