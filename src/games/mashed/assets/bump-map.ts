import type { RgbaLevel } from '../../../core/assets/pictures';

/** The frames of a BUM file's second reading. Red and green are each texel's two signed bytes, from 128. */
export interface BumpMap {
  kind: 'bump';
  frames: { name: string; levels: RgbaLevel[] }[];
}
