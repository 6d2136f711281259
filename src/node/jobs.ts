import type { FileRef } from '../core/assets/address';
import type { LargeEntry } from '../core/assets/large-entry';
import { coreJobs } from '../core/jobs/core-jobs';
import { inTurn, JobHost } from '../core/jobs/job-host';
import { type KeepUnpacking, unpackInto } from '../core/jobs/unpack-job';
import type { ExportOptions } from '../core/workspace/export-tree';
import { mashed } from '../games/mashed/game';
import { mashedJobs } from '../games/mashed/jobs';
import { diskFiles } from './disk-files';
import { FileStager } from './staging';
import { descriptorSink } from './temporary-scratch';

/** Everything that the command can ask of a worker. Each call makes a worker's jobs, with caches of their own. */
export function nodeJobs() {
  const host = new JobHost(mashed, diskFiles);
  return {
    ...coreJobs(host),
    ...mashedJobs(host),

    unpackToFile: (descriptor: number, entry: LargeEntry, keepUnpacking: KeepUnpacking) =>
      unpackInto(descriptorSink(descriptor), entry, host, keepUnpacking),

    /** Writes what these files add to an export into `stagingFolder`, so that no bytes pass between threads. */
    stage: (files: FileRef[], options: ExportOptions, stagingFolder: string) =>
      host.withArena((arena) => {
        const stager = new FileStager(stagingFolder, arena);
        return inTurn(files, host.loader(), (file, loader) => stager.prepare(file, loader, options));
      }),
  };
}

export type NodeJobs = ReturnType<typeof nodeJobs>;
