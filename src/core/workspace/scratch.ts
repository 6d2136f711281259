import type { Origin } from '../assets/address';
import type { LargeEntry } from '../assets/large-entry';
import { ProblemError } from '../assets/problem';
import type { CoreJobs } from '../jobs/core-jobs';
import type { KeepUnpacking, UnpackResult } from '../jobs/unpack-job';
import type { Remote } from './job-queue';

/** A file that holds one unpacked entry for as long as its ZIP is open. */
export interface ScratchFile<Api> {
  /** Runs the job that writes it. */
  fill(api: Remote<Api>, entry: LargeEntry, keepUnpacking: KeepUnpacking): Promise<UnpackResult>;
  /** Once it is filled: how it is read, unless the job gave the file itself. */
  origin?(): Origin;
  remove(): Promise<void>;
}

/**
 * Makes an empty scratch file for this many bytes, or throws a problem that says why it cannot. If it gives nothing, each
 * job that reads the entry unpacks it in its own memory.
 */
export type Scratch<Api> = (size: number) => Promise<ScratchFile<Api> | undefined>;

const MOST_IN_MEMORY = 256 << 20;

/** Keeps copies in memory, where there is nowhere to write them. `why` is for the sentence that refuses a larger one. */
export function memoryScratch(why: string): Scratch<CoreJobs> {
  let used = 0;
  return async (size) => {
    if (size > MOST_IN_MEMORY) {
      const message = `it unpacks to more than 256 MB, and ${why}. Unpack the ZIP with a tool such as 7-Zip, and open that folder.`;
      throw new ProblemError({ kind: 'limit', code: 'viewer limit', message });
    }
    if (used + size > MOST_IN_MEMORY) return undefined;
    used += size;
    return { fill: (api, ...values) => api.unpackToMemory(...values), remove: async () => void (used -= size) };
  };
}
