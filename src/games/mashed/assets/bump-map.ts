import type { RgbaLevel } from '../../../core/assets/pictures';

/**
 * A BUM file read as an animated bump map (unconfirmed). Red and green hold each texel's two signed bytes, plus 128.
 */
export interface BumpMap {
  kind: 'bump';
  frames: { name: string; levels: RgbaLevel[] }[];
}
