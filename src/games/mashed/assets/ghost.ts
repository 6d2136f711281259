import type { Floats } from '../../../core/assets/model';
import type { Path } from '../../../core/assets/motion';

/** One recorded lap. */
export interface Ghost {
  /** The course id of the track on which it was driven. */
  track: number;
  framesPerSecond: number;
  /** A quaternion for each frame, as X, Y, Z and W. */
  rotations: Floats;
  positions: Floats;
}

export function ghostPath({ positions, rotations, framesPerSecond }: Ghost): Path {
  const times = Array.from({ length: positions.length / 3 }, (_, frame) => frame / framesPerSecond);
  return { seconds: times.at(-1) ?? 0, times, positions, rotations };
}
