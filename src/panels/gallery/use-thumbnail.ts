import type { RgbaLevel } from '../../assets/pictures';
import { BoundedCache } from '../../library/bounded-cache';
import { type FileEntry, fileRef } from '../../library/entry';
import { background } from '../../state/jobs';
import { useJob } from '../../state/use-job';

const thumbnails = new BoundedCache<string, RgbaLevel>(12 << 20);

/** Made at a power of two, so that the size slider seldom needs new ones. */
export function useThumbnail(
  entry: FileEntry,
  index: number,
  size: number,
): { pixels?: RgbaLevel; hasFailed: boolean } {
  const side = 2 ** Math.ceil(Math.log2(size * devicePixelRatio));
  const key = `${entry.revision} ${index} ${side}`;
  const { value, latest, isPending } = useJob(
    async (signal) => {
      const pixels =
        thumbnails.get(key) ??
        (await background.run((api) => api.pictureThumbnail(fileRef(entry), index, side), signal));
      return pixels && thumbnails.set(key, pixels, pixels.data.length + 200);
    },
    [entry, index, side, key],
  );
  return { pixels: thumbnails.get(key) ?? latest, hasFailed: !isPending && !value };
}
