import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DiskFile } from '../core/assets/address';
import { reasonOf, type Skipped } from './errors';

/** Collects the files of folders on disk. It follows symbolic links, but never round in a circle. */
export class FolderWalk {
  /** By absolute path. A file that two calls reach is here once. */
  readonly files = new Map<string, DiskFile>();
  readonly skipped: Skipped[] = [];

  /** Adds the file at `path`, or all the files beneath it. `enters` chooses among the files and folders beneath. */
  add(path: string, enters: (path: string, stats: Stats) => boolean = () => true): void {
    const visit = (next: string, above: string[]): void => {
      try {
        const stats = statSync(next);
        if (next !== path && !enters(next, stats)) return;
        if (stats.isFile()) this.files.set(next, { path: next, size: stats.size, lastModified: stats.mtimeMs });
        else if (!stats.isDirectory()) throw new Error('it is neither a file nor a folder');
        else {
          const real = realpathSync.native(next);
          if (above.includes(real)) return;
          for (const name of readdirSync(next).sort()) visit(join(next, name), [...above, real]);
        }
      } catch (error) {
        this.skipped.push({ path: next, reason: reasonOf(error) });
      }
    };
    visit(path, []);
  }
}
