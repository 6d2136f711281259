import { useEffect, useState } from 'react';
import { itemNames } from '../../../core/assets/names';
import type { Platform } from '../../../core/assets/pictures';
import type { PictureSummary } from '../../../core/jobs/picture-jobs';
import { type Entry, type FileEntry, fileRef, filesUnder } from '../../../core/library/entry';
import { inBatches } from '../../../core/workspace/batches';
import { useLibrary } from '../../state/library';
import { attempt } from '../../state/notices';
import { workspace } from '../../state/workspace';
import { useGalleryCache } from './gallery-cache';

export interface GalleryItem extends Partial<PictureSummary> {
  entry: FileEntry;
  name: string;
  index: number;
  /** Its name in the URL's `item`. */
  item?: string;
}

const FILES_PER_JOB = 12;

/** Undefined where a file of this name may hold several pictures. */
const platformByName = (name: string): Platform | undefined => workspace.formats.byName(name)?.picturePlatform;

/** A file of one picture is read only if a filter needs its alpha. An unknown file is read because it may hold pictures. */
const needsReading = ({ name, kind }: FileEntry, withAlpha: boolean): boolean =>
  kind === 'unknown' || (kind === 'picture' && (withAlpha || !platformByName(name)));

function itemsOf(entry: FileEntry, list: PictureSummary[] | undefined): GalleryItem[] {
  if (entry.kind === 'unknown' && !list?.length) return [];
  // A dictionary that cannot be read keeps a tile, which leads to the reason.
  if (!list?.length || (list.length === 1 && (entry.kind !== 'picture' || platformByName(entry.name))))
    return [
      {
        platform: platformByName(entry.name),
        ...list?.[0],
        entry,
        name: entry.name,
        index: 0,
      },
    ];
  const names = itemNames(list);
  return list.map((summary, index) => ({ ...summary, entry, index, item: names[index] }));
}

/** Every picture and model beneath `top`, in the order of the tree, growing as dictionaries are read. */
export function useGalleryItems(top: Entry, withAlpha: boolean): { items: GalleryItem[]; progress: number } {
  const { summaries } = useGalleryCache();
  const treeVersion = useLibrary((state) => state.treeVersion);
  const [state, setState] = useState({ items: [] as GalleryItem[], progress: 0 });
  useEffect(() => {
    const control = new AbortController();
    const isUnread = (file: FileEntry): boolean => {
      const known = summaries.get(file.revision);
      return needsReading(file, withAlpha) && (!known || (withAlpha && !known.hasAlpha));
    };
    attempt('list the pictures', async () => {
      await workspace.listEverything(top);
      if (control.signal.aborted) return;
      const batches = inBatches(
        filesUnder(top).filter(({ kind }) => ['picture', 'model', 'unknown'].includes(kind)),
        FILES_PER_JOB,
        (file) => Number(isUnread(file)) + 1e-6,
      );
      let items: GalleryItem[] = [];
      for (const [index, batch] of batches.entries()) {
        // One job at a time, so that thumbnails get their turns in between.
        const unread = batch.filter(isUnread);
        const lists =
          unread.length > 0
            ? await workspace.run('background', (api) => api.summarise(unread.map(fileRef), withAlpha), control.signal)
            : [];
        for (const [at, list] of lists.entries())
          summaries.set(unread[at].revision, { list, hasAlpha: withAlpha }, 64 + list.length * 128);
        items = items.concat(batch.flatMap((file) => itemsOf(file, summaries.get(file.revision)?.list)));
        setState({ items, progress: (index + 1) / batches.length });
      }
      setState({ items, progress: 1 });
    });
    return () => control.abort();
  }, [top, withAlpha, treeVersion, summaries]);
  return state;
}
