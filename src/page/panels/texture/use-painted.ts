import { useEffect } from 'react';
import type { LevelRef } from '../../../core/assets/pictures';
import type { Channels, LevelPixels } from '../../../core/jobs/picture-jobs';
import { useBusy } from '../../state/busy';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';

export const ALL_CHANNELS: Channels = { red: true, green: true, blue: true, alpha: true };

export interface Painted extends Omit<LevelPixels, 'shown'> {
  level: LevelRef;
  channels: Channels;
  bitmap: ImageBitmap;
}

/** Has a worker paint a level. The previous result stays until the new one is ready, so that nothing flickers. */
export function usePainted(level: LevelRef, channels: Channels = ALL_CHANNELS): Painted | undefined {
  const { latest, error, isPending } = useJob(
    async (signal) => ({
      level,
      channels,
      ...(await workspace.run('selection', (api) => api.paint(level, channels), signal)),
    }),
    [level, channels],
  );
  useBusy(isPending);
  useEffect(() => () => latest?.bitmap.close(), [latest]);
  if (error) throw new Error(error);
  return latest;
}
