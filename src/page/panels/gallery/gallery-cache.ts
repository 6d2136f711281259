import { createContext, use } from 'react';
import { BoundedCache } from '../../../core/assets/bounded-cache';
import type { RgbaLevel } from '../../../core/assets/pictures';
import type { PictureSummary } from '../../../core/jobs/picture-jobs';

const MB = 1 << 20;

/** Where the user is in a gallery. It is counted in tiles, so that it survives a change of their size. */
export interface Bookmark {
  top: number;
  focused?: number;
}

export interface GalleryPlace {
  filters: { name: string; kind: string; platform: string; alpha: string };
  bookmark: Bookmark;
}

/** What the gallery keeps while other panels are shown. The shell owns it, and drops it when the last file is closed. */
export class GalleryCache {
  /** The pictures in each file, by the file's revision. */
  readonly summaries = new BoundedCache<number, { list: PictureSummary[]; hasAlpha: boolean }>(16 * MB);
  readonly thumbnails = new BoundedCache<string, RgbaLevel>(12 * MB);
}

export const GalleryCacheContext = createContext<GalleryCache | undefined>(undefined);

export function useGalleryCache(): GalleryCache {
  const cache = use(GalleryCacheContext);
  if (!cache) throw new Error('This panel was rendered outside the shell, which provides its cache.');
  return cache;
}
