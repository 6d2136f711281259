import type { CoreJobs } from '../jobs/core-jobs';
import type { Entry } from '../library/entry';
import type { Job } from './job-queue';

/** A part of the tree as it was when a long job began, with all its archives listed. */
export interface Snapshot<Api = CoreJobs> {
  entry: Entry;
  /** How many of the job's parts are worth running at once. */
  concurrency: number;
  /** Runs a part of the job, which finds other files as they were then. */
  run<Result>(job: Job<Api, Result>, signal?: AbortSignal): Promise<Result>;
}

/** The same snapshot, but running at most `most` parts at once, and so keeping no more workers busy. */
export function withConcurrency<Api>(snapshot: Snapshot<Api>, most: number): Snapshot<Api> {
  const waiting: (() => void)[] = [];
  let free = most;
  return {
    entry: snapshot.entry,
    concurrency: Math.min(most, snapshot.concurrency),
    async run(job, signal) {
      if (free-- <= 0) await new Promise<void>((start) => waiting.push(start));
      try {
        return await snapshot.run(job, signal);
      } finally {
        free++;
        waiting.shift()?.();
      }
    },
  };
}
