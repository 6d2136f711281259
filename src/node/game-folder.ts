import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Bytes } from '../core/assets/address';
import { groupBy } from '../core/assets/group-by';
import type { Hash } from '../core/mods/change';
import type { Data } from '../core/mods/data';
import type { GameFolder } from '../core/mods/game-folder';
import { TEMPORARY } from '../core/mods/install-record';
import { reasonOf } from './errors';

/** The name of a lock file holds the id of its process. See game-lock.ts. */
export const LOCK_NAME = /^lock-(\d+)$/;

const NO_RIGHT = 'If the game is in Program Files, run the command in a terminal that was started as administrator.';
const ADVICE: Partial<Record<string, string>> = {
  EACCES: `Permission is denied. ${NO_RIGHT}`,
  // Windows gives this code for a protected folder, for a read-only file, and for one that is open.
  EPERM: `Permission is denied. Close the game if it is running, and see that the file is not read-only. ${NO_RIGHT}`,
  EBUSY: 'Another program has it open. Close the game, and try again.',
  ENOSPC: 'The disk is full. Make room, and try again.',
  EDQUOT: 'The disk is full. Make room, and try again.',
  EROFS: 'The disk is read-only. Copy the game to a folder that can be written to.',
};

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** Runs `action`, and turns a system error into a sentence that names the file and says what to do. */
export async function explained<Result>(failure: string, action: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw new Error(`${failure} ${ADVICE[codeOf(error)] ?? `The reason: ${reasonOf(error)}.`}`, { cause: error });
  }
}

async function withOpen(path: string, flags: string, action: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await open(path, flags);
  try {
    await action(file);
  } finally {
    await file.close();
  }
}

/** Makes a change to a folder's names survive a power cut. Windows, and some network drives, cannot sync a folder. */
const syncFolder = (path: string): Promise<void> =>
  withOpen(path, 'r', (folder) => folder.sync()).catch(() => undefined);

const hashWindow = new Uint8Array(1 << 18);

function hashFile(path: string): Hash {
  const [descriptor, hash] = [fs.openSync(path, 'r'), createHash('sha256')];
  try {
    for (let count; (count = fs.readSync(descriptor, hashWindow)) > 0; ) hash.update(hashWindow.subarray(0, count));
    return hash.digest('hex');
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * It gives a plain array and no Buffer, because a Buffer's `slice` does not copy. Node reads small files into a shared
 * pool of memory, so only those are copied out.
 */
function readFile(path: string): Bytes {
  const read = fs.readFileSync(path);
  return read.length === read.buffer.byteLength ? new Uint8Array(read.buffer) : new Uint8Array(read);
}

/** A game's folder on disk. Like the game, it ignores letter case on every system. It follows no link beneath its top. */
export class DiskGameFolder implements GameFolder {
  /** The names in each folder, by their lower case, and when it was last changed. Listing it for each file would take minutes. */
  private readonly listings = new Map<string, { changedAt: number; names: Map<string, string[]> }>();

  /** Settles once every folder that has been made would survive a power cut. */
  private foldersMade: Promise<unknown> = Promise.resolve();

  constructor(private readonly top: string) {}

  async read(path: string): Promise<Bytes | undefined> {
    return explained(`${path} could not be read.`, () => {
      const { onDisk, stats } = this.locate(path);
      return stats?.isFile() ? readFile(onDisk) : undefined;
    });
  }

  async hash(path: string): Promise<Hash | null> {
    return explained(`${path} could not be read.`, () => {
      const { onDisk, stats } = this.locate(path);
      return stats?.isFile() ? hashFile(onDisk) : null;
    });
  }

  /** Most of its time goes on waiting for the disk, which takes no longer for several files at once than for one. */
  async write(path: string, data: Data): Promise<void> {
    await explained(`${path} could not be written.`, async () => {
      const { onDisk, stats } = this.locate(path);
      // It lies in the viewer's own folder, where the game never sees it, and the next install clears it away.
      const temporary = join(this.locate(TEMPORARY).onDisk, randomUUID());
      await this.makeFolder(dirname(temporary));
      try {
        await withOpen(temporary, 'wx', async (file) => {
          await writeFile(file, data instanceof Blob ? data.stream() : data);
          if (stats) await file.chmod(stats.mode & 0o777);
          await file.sync();
        });
        await this.makeFolder(dirname(onDisk));
        await this.changeName(onDisk, () => fs.renameSync(temporary, onDisk));
      } catch (error) {
        fs.rmSync(temporary, { force: true });
        throw error;
      }
    });
  }

  async remove(path: string): Promise<void> {
    await explained(`${path} could not be removed.`, async () => {
      const { onDisk, stats } = this.locate(path);
      if (!stats) return;
      try {
        await this.changeName(onDisk, stats.isDirectory() ? fs.rmdirSync : fs.unlinkSync);
      } catch (error) {
        if (!['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(codeOf(error))) throw error;
      }
    });
  }

  /** Lock files are left out, so that an install does not clear away its own. */
  async list(path: string): Promise<string[] | undefined> {
    return explained(`${path || this.top} could not be read.`, () => {
      const { onDisk, stats } = this.locate(path);
      if (!stats?.isDirectory()) return undefined;
      return fs.readdirSync(onDisk).filter((name) => path !== TEMPORARY || !LOCK_NAME.test(name));
    });
  }

  /** Where a path is or would be, with the spelling that the disk has. */
  locate(path: string): { onDisk: string; stats?: fs.Stats } {
    let onDisk = this.top;
    let stats = fs.statSync(onDisk, { throwIfNoEntry: false });
    for (const name of path.split('/').filter(Boolean)) {
      if (/^\.\.?$|[\\:]/.test(name)) throw new Error('its path leads out of the game’s folder');
      const matches = stats?.isDirectory() ? this.spellings(onDisk, stats, name) : [];
      if (matches.length > 1) throw new Error(`${onDisk} has both ${matches.join(' and ')}, which are one to the game`);
      onDisk = join(onDisk, matches.at(0) ?? name);
      stats = stats?.isDirectory() ? fs.lstatSync(onDisk, { throwIfNoEntry: false }) : undefined;
      if (stats?.isSymbolicLink()) throw new Error(`${onDisk} is a link, which could lead out of the game’s folder`);
    }
    return { onDisk, stats };
  }

  private spellings(folder: string, { mtimeMs }: fs.Stats, name: string): string[] {
    let listing = this.listings.get(folder);
    if (listing?.changedAt !== mtimeMs) {
      listing = { changedAt: mtimeMs, names: groupBy(fs.readdirSync(folder), (other) => other.toLowerCase()) };
      this.listings.set(folder, listing);
    }
    return listing.names.get(name.toLowerCase()) ?? [];
  }

  /** It also waits until the folders that other writes have made are synced. A power cut could otherwise take a file with its folder. */
  private async makeFolder(path: string): Promise<void> {
    const missing: string[] = [];
    for (let next = path; !fs.existsSync(next) && next !== dirname(next); next = dirname(next)) missing.unshift(next);
    const made = missing.map((folder) => this.changeName(folder, () => fs.mkdirSync(folder, { recursive: true })));
    if (made.length > 0) this.foldersMade = Promise.all([this.foldersMade, ...made]);
    await this.foldersMade;
  }

  /** Makes or removes `onDisk` for good, and brings its folder's listing up to date without reading it again. */
  private changeName(onDisk: string, change: (path: string) => void): Promise<void> {
    const [folder, name] = [dirname(onDisk), basename(onDisk)];
    const listing = this.listings.get(folder);
    const isCurrent = listing?.changedAt === fs.statSync(folder).mtimeMs;
    change(onDisk);
    if (isCurrent) {
      listing.changedAt = fs.statSync(folder).mtimeMs;
      listing.names.set(name.toLowerCase(), fs.existsSync(onDisk) ? [name] : []);
    }
    return syncFolder(folder);
  }
}
