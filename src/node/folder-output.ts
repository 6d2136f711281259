import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderOf, sameName } from '../core/assets/names';
import { type ExportItem, REPORT_NAME } from '../core/exporters/export-plan';
import type { ExportOutput } from '../core/workspace/export-session';
import { reasonOf, type Skipped } from './errors';
import { stageBytes } from './staging';

/**
 * An export into a folder. It follows no symbolic link that it finds there, so that it writes nothing outside, and it
 * never replaces a folder. A file that cannot be put in its place is listed, and does not stop the others.
 */
export class FolderOutput implements ExportOutput {
  /** Where the workers write. It is inside the folder, so that moving a file from there copies nothing. */
  readonly stagingFolder: string;
  readonly written: string[] = [];
  /** The paths of the files that were there already, and were left as they were. */
  readonly existing: string[] = [];
  readonly skipped: Skipped[] = [];
  private readonly readyFolders = new Set(['']);

  constructor(
    private readonly root: string,
    private readonly overwrites: boolean,
    /** Throws for a file that must not be replaced, even so. */
    private readonly demandReplaceable: (path: string) => void,
  ) {
    if (statSync(root, { throwIfNoEntry: false })?.isDirectory() === false) throw new Error('it is not a folder');
    mkdirSync(root, { recursive: true });
    this.stagingFolder = mkdtempSync(join(root, '.mashed-viewer-'));
  }

  /** An item has either its bytes, or the address of a file in the staging folder. */
  add(items: ExportItem[]): Promise<undefined[]> {
    for (const item of items) {
      const staged = 'bytes' in item ? stageBytes(this.stagingFolder, item.bytes) : this.stagedPath(item);
      try {
        this.moveIn(staged, item.path);
      } catch (error) {
        this.skipped.push({ path: item.path, reason: reasonOf(error) });
      }
    }
    return Promise.resolve([]);
  }

  /** A report that this export did not write tells of faults in files that it has replaced, so it goes with them. */
  removeEarlierReport(): void {
    const path = join(this.root, REPORT_NAME);
    const isOwn = this.written.some((own) => sameName(own, REPORT_NAME));
    if (!this.overwrites || isOwn || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return;
    try {
      this.demandReplaceable(path);
    } catch {
      return;
    }
    rmSync(path);
  }

  /** Removes whatever has not been given its real name. No worker may be writing any more. */
  close(): void {
    rmSync(this.stagingFolder, { recursive: true, force: true });
  }

  private stagedPath({ path, address: { origin } }: Extract<ExportItem, { address: unknown }>): string {
    if (origin instanceof Blob || dirname(origin.path) !== this.stagingFolder)
      throw new Error(`${path} was not staged.`);
    return origin.path;
  }

  private moveIn(staged: string, path: string): void {
    this.makeFolder(folderOf(path));
    const target = join(this.root, path);
    const old = lstatSync(target, { throwIfNoEntry: false });
    if (old?.isDirectory()) throw new Error('a folder has that name');
    if (old && !this.overwrites) {
      this.existing.push(path);
      return rmSync(staged);
    }
    if (old) this.demandReplaceable(target);
    // Renaming replaces a link itself, and leaves alone the file that it points at.
    renameSync(staged, target);
    this.written.push(path);
  }

  private makeFolder(path: string): void {
    if (this.readyFolders.has(path)) return;
    this.makeFolder(folderOf(path));
    const target = join(this.root, path);
    const old = lstatSync(target, { throwIfNoEntry: false });
    if (!old) mkdirSync(target);
    else if (old.isSymbolicLink()) throw new Error(`${target} is a symbolic link, which could lead out of the folder`);
    else if (!old.isDirectory()) throw new Error(`${target} is a file, where a folder is needed`);
    this.readyFolders.add(path);
  }
}
