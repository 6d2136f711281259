import type { Floats } from '../../../core/assets/model';
import type { Path } from '../../../core/assets/motion';

/** One recorded lap. */
export interface Ghost {
  /** The id of its course. */
  track: number;
  framesPerSecond: number;
  /** XYZW for each frame. */
  rotations: Floats;
  positions: Floats;
}

export function ghostPath({ positions, rotations, framesPerSecond }: Ghost): Path {
  const times = Array.from({ length: positions.length / 3 }, (_, frame) => frame / framesPerSecond);
  return { seconds: times.at(-1) ?? 0, times, positions, rotations };
}
