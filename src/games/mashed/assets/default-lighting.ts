import type { Lighting } from '../../../core/assets/lighting';

/** For a scene that has no lights of its own. */
export const DEFAULT_LIGHTING: Lighting = {
  ambient: [0.25, 0.25, 0.25],
  sun: [0.75, 0.75, 0.75],
  direction: [0, -0.866, 0.5],
};
