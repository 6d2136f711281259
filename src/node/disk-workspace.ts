import type { Step } from '../core/assets/address';
import { type Entry, filesUnder } from '../core/library/entry';
import type { Storage } from '../core/mods/stored-work';
import type { WatchUnpacking } from '../core/workspace/large-entries';
import type { Snapshot } from '../core/workspace/snapshot';
import { Workspace } from '../core/workspace/workspace';
import { MASHED_LAYOUT } from '../games/mashed/install/installation';
import { diskFiles } from './disk-files';
import type { NodeJobs } from './jobs';
import { temporaryScratch } from './temporary-scratch';
import { ThreadRunner } from './thread-runner';

/** What a job does with each file: reads only its table if it is an archive, copies its bytes, or decodes them. */
export type Effort = 'list' | 'copy into a ZIP' | 'copy' | 'decode';

/** Threads pay for their start once there is this much to decode. */
const BYTES_WORTH_THREADS = 2 << 20;
/** The work that threads could take on, as a share of what decoding takes. A ZIP is written by the main thread. */
const COST: Record<Effort, number> = { list: 0, 'copy into a ZIP': 0, copy: 1 / 32, decode: 1 };

const isUnpacking = ({ kind }: Step): boolean => kind === 'unpack' || kind === 'cabinet file';

function workIn(entry: Entry, effort: Effort): number {
  return filesUnder(entry).reduce((sum, { kind, size, address }) => {
    const isUnpacked = kind === 'packed' || (effort !== 'list' && address.steps.some(isUnpacking));
    return sum + size * COST[isUnpacked ? 'decode' : effort];
  }, 0);
}

/** A workspace over the files on disk, whose jobs run on all cores when they are large enough. Call `stop` when done. */
export class DiskWorkspace extends Workspace<NodeJobs> {
  /** With `storage`, a game shows as its originals with the installed mods applied, and can be edited. */
  constructor(
    storage?: Storage,
    watchUnpacking?: WatchUnpacking,
    private readonly runner = new ThreadRunner(),
  ) {
    super({ game: MASHED_LAYOUT, files: diskFiles, runner, storage, scratch: temporaryScratch, watchUnpacking });
  }

  /** Runs later jobs on threads, if this much work on `entry` is worth them. */
  expectWork(effort: Effort, entry: Entry): void {
    if (workIn(entry, effort) >= BYTES_WORTH_THREADS) this.runner.useThreads();
  }

  /** Like `snapshot`, but it first starts threads if the work is worth them. */
  snapshotFor(effort: Effort, entry: Entry, signal?: AbortSignal): Promise<Snapshot<NodeJobs>> {
    this.expectWork(effort, entry);
    return this.snapshot(entry.path, signal, { mayUnpack: effort !== 'list' });
  }

  /** Cancels every job, and resolves once none can still write a file. */
  async stop(): Promise<void> {
    this.dispose();
    await this.largeEntries.removeAll();
    await this.runner.stopThreads();
  }
}
