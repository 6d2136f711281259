import type { UpAxis } from '../../../core/assets/arrangement';
import type { RgbaLevel } from '../../../core/assets/pictures';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useLibrary } from '../../state/library';
import { useUpAxis } from '../../state/up-axis';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { runSceneThumbnail } from '../common/scene-thumbnail';
import { useGalleryCache } from './gallery-cache';

const MODEL_DELAY_MS = 200;

/** A text file is given a thumbnail only if it is a track's script, which is drawn as a scene. */
const isScene = ({ kind }: FileEntry): boolean => kind === 'model' || kind === 'text';

async function makeThumbnail(
  entry: FileEntry,
  index: number,
  side: number,
  up: UpAxis,
  signal: AbortSignal,
): Promise<RgbaLevel | undefined> {
  if (!isScene(entry))
    return workspace.run('background', (api) => api.pictureThumbnail(fileRef(entry), index, side), signal);
  // A model costs far more than a picture, so one that only scrolls past is never started.
  await new Promise((done) => setTimeout(done, MODEL_DELAY_MS));
  return runSceneThumbnail((api) => api.sceneThumbnail(fileRef(entry), side, up), side, signal);
}

/** A thumbnail's side is rounded up to a power of two, so that moving the size slider seldom needs new ones. */
export function useThumbnail(
  entry: FileEntry,
  index: number,
  size: number,
): { pixels?: RgbaLevel; hasFailed: boolean } {
  const { thumbnails } = useGalleryCache();
  const side = 2 ** Math.ceil(Math.log2(size * devicePixelRatio));
  // A model's textures may come or change with any other file.
  const version = useLibrary((state) => (isScene(entry) ? state.contentVersion : 0));
  const up = useUpAxis(entry);
  const key = `${entry.revision} ${index} ${side} ${version} ${isScene(entry) ? up : ''}`;
  const { value, latest, isPending } = useJob(
    async (signal) => {
      const pixels = thumbnails.get(key) ?? (await makeThumbnail(entry, index, side, up, signal));
      return pixels && thumbnails.set(key, pixels, pixels.data.length + 200);
    },
    [entry, index, side, up, key, thumbnails],
  );
  return { pixels: thumbnails.get(key) ?? latest, hasFailed: !isPending && !value };
}
