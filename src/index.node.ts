// The library as Node gets it. index.ts declares and documents it.
import { fileSetOpener, type Opener, openWith } from './api/opened-files';
import type * as library from './index';
import { diskFiles } from './node/disk-files';
import { openPath } from './node/open-path';

const pathOpener =
  (path: string): Opener =>
  async (workspace) => {
    const { entry, skipped } = await openPath(workspace, path);
    return {
      tops: [entry],
      problems: skipped.map((lost) => ({
        path: lost.path,
        level: 'error',
        message: `It is left out: ${lost.reason}.`,
      })),
    };
  };

export const open: typeof library.open = (source) =>
  openWith(
    { files: diskFiles, movies: 'AVI' },
    typeof source === 'string' ? pathOpener(source) : fileSetOpener(source),
  );
