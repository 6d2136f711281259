// The library as a browser gets it. Node gets index.node.ts, which can also open a path.
import { fileSetOpener, openWith } from './api/opened-files';
import type { FileSet, OpenedFiles } from './api/types.js';
import { blobFiles } from './core/formats/binary/source';

// The extension stays in the published declarations, where Node's rules for imports need one.
export type * from './api/types.js';

/**
 * Opens a game's folder, an archive or any other files, and reads the tables of their archives.
 *
 * @param source In Node, a path: a folder, a file, or a path that runs on into archives. Anywhere, a set of files.
 */
export async function open(source: string | FileSet): Promise<OpenedFiles> {
  if (typeof source === 'string') throw new Error('Only Node can open a path. Pass the files themselves.');
  return openWith({ files: blobFiles, movies: 'WebM' }, fileSetOpener(source));
}
