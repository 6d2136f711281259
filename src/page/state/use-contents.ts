import { useEffect, useState } from 'react';
import { assetOf, type Contents } from '../../core/assets/asset';
import { toProblem } from '../../core/assets/problem';
import type { Opened } from '../../core/jobs/picture-jobs';
import { type Entry, fileRef, isFile } from '../../core/library/entry';
import type { PageAsset } from '../workers/api';
import { useLibrary } from './library';
import { workspace } from './workspace';

const NO_CONTENTS: Contents<PageAsset> = { assets: [], warnings: [] };

/** What an entry holds, kept up to date as files come and go. Undefined while it is first being read. */
export function useContents(entry: Entry): Contents<PageAsset> | undefined {
  const contentVersion = useLibrary((state) => state.contentVersion);
  const [shown, setShown] = useState<Opened<PageAsset> & { path: string }>();

  // Selecting a file anew is how the user asks for another try at unpacking it.
  useEffect(() => workspace.largeEntries.allowRetries(), [entry.path]);
  useEffect(() => {
    if (!isFile(entry)) return undefined;
    const control = new AbortController();
    const { signal } = control;
    const show = (opened: Opened<PageAsset>): void => {
      if (signal.aborted) return;
      setShown((last) =>
        last?.path === entry.path && last.signature === opened.signature ? last : { ...opened, path: entry.path },
      );
    };
    const load = async (): Promise<void> => {
      const near = await workspace.run('selection', (api) => api.open(fileRef(entry), 'near'), signal);
      if (assetOf(near.contents, 'archive') && !entry.children) await workspace.listFile(entry);
      show(near);
      const missing = assetOf(near.contents, 'scene')?.missingTextures.length;
      if (!missing) return;
      const far = await workspace.run('background', (api) => api.open(fileRef(entry), 'far'), signal);
      if (assetOf(far.contents, 'scene')?.missingTextures.length !== missing) show(far);
    };
    load().catch((error: unknown) => show({ contents: { ...NO_CONTENTS, failure: toProblem(error) }, signature: '' }));
    return () => control.abort();
  }, [entry, contentVersion]);

  if (!isFile(entry)) return NO_CONTENTS;
  return shown?.path === entry.path ? shown.contents : undefined;
}
