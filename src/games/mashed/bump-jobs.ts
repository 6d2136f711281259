import type { FileRef } from '../../core/assets/address';
import { assetOf } from '../../core/assets/asset';
import type { RgbaLevel } from '../../core/assets/pictures';
import { compose } from '../../core/compose/compose';
import type { JobHost } from '../../core/jobs/job-host';
import type { BumpMap } from './assets/bump-map';

/** A bump map without its pixels. */
export interface BumpDescription {
  kind: 'bump';
  frameNames: string[];
  /** The width of each mip level. They are square, and the same in every frame. */
  sides: number[];
}

export const describeBump = ({ frames }: BumpMap): BumpDescription => ({
  kind: 'bump',
  frameNames: frames.map(({ name }) => name),
  sides: frames[0].levels.map(({ width }) => width),
});

export const bumpJobs = (host: JobHost) => ({
  /** One mip level of every frame, so that the frames can be played without waiting for each. */
  async bumpFrames(file: FileRef, level: number): Promise<RgbaLevel[]> {
    const bump = assetOf(await compose(file, host.loader(), 'near'), 'bump');
    if (!bump) throw new Error(`${file.name} can no longer be read. Drop its folder again.`);
    return bump.frames.map(({ levels }) => levels[level]);
  },
});
