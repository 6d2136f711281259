import type { Lookup } from '../library/lookup';

/** A worker's jobs as their caller sees them: each gives a promise. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

export type Job<Api, Result> = (api: Remote<Api>) => Promise<Result>;

export interface JobWorker<Api> {
  api: Remote<Api>;
  terminate(): void;
}

/** How the host runs jobs: in Web Workers, in Node's threads, or in a test's own thread. */
export interface JobRunner<Api> {
  /** How many jobs are worth running at once. */
  concurrency: number;
  /** Starts a worker that finds files through `lookup`. */
  spawn(lookup: Lookup, onDeath: (error: Error) => void): JobWorker<Api>;
}

/**
 * Most urgent first. `selection` is what the user is looking at, `action` what they asked for, such as a save,
 * `background` what fills in afterwards, and `bulk` a part of an export or a check. A job that runs `alone` gets a
 * worker of its own at once, which ends with it; that is for one that lasts long or waits for other jobs.
 * A `follow-up` asks more about the selection, such as the pixel under the pointer. It waits for the selection's worker,
 * because any other would have to read the whole file first.
 */
export type Priority = 'selection' | 'follow-up' | 'action' | 'background' | 'bulk' | 'alone';
const PRIORITIES: Priority[] = ['alone', 'selection', 'follow-up', 'action', 'background', 'bulk'];

interface QueuedJob<Api> {
  priority: Priority;
  lookup: Lookup;
  start(api: Remote<Api>): Promise<void>;
  fail(error: Error): void;
}

interface PooledWorker<Api> extends JobWorker<Api> {
  job?: QueuedJob<Api>;
  /** It takes only the selection's jobs, so that it is always free for them and its caches stay warm. */
  isReserved: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/** How long a job that nobody wants any more may keep its worker. */
const PATIENCE_MS = 1000;
/** A follow-up is dropped at each move of the pointer, and the next one needs what its worker holds. */
const FOLLOW_UP_PATIENCE_MS = 10_000;
/** How long a spare worker is kept, with its memory, after its last job. */
const IDLE_MS = 10_000;

export const cancelled = (): DOMException => new DOMException('The job was cancelled.', 'AbortError');
export const isCancelled = (error: unknown): boolean => error instanceof Error && error.name === 'AbortError';

/** One queue for all jobs. Workers start when they are needed, and one that dies or is stuck is replaced. */
export class JobQueue<Api> {
  private readonly workers = new Set<PooledWorker<Api>>();
  private readonly waiting = new Map(PRIORITIES.map((priority) => [priority, new Set<QueuedJob<Api>>()]));
  private isClosed = false;

  constructor(private readonly runner: JobRunner<Api>) {}

  run<Result>(priority: Priority, job: Job<Api, Result>, lookup: Lookup, signal?: AbortSignal): Promise<Result> {
    let abandon = (): void => undefined;
    return new Promise<Result>((resolve, reject) => {
      if (signal?.aborted || this.isClosed) return reject(cancelled());
      const start = (api: Remote<Api>): Promise<void> => (async () => job(api))().then(resolve, reject);
      const queued: QueuedJob<Api> = { priority, lookup, start, fail: reject };
      abandon = () => this.abandon(queued);
      signal?.addEventListener('abort', abandon);
      this.waiting.get(priority)?.add(queued);
      this.assign();
    }).finally(() => signal?.removeEventListener('abort', abandon));
  }

  /** Starts the selection's worker and one other, ahead of their first jobs. */
  warmUp(): void {
    for (const isReserved of [false, true])
      if (![...this.workers].some((worker) => worker.isReserved === isReserved)) this.spawn(isReserved);
  }

  /** Ends every worker. Every job that has not finished, or comes later, is cancelled. */
  close(): void {
    this.isClosed = true;
    for (const jobs of this.waiting.values()) {
      for (const job of jobs) job.fail(cancelled());
      jobs.clear();
    }
    for (const worker of this.workers) this.terminate(worker);
  }

  private abandon(job: QueuedJob<Api>): void {
    this.waiting.get(job.priority)?.delete(job);
    job.fail(cancelled());
    const worker = [...this.workers].find((candidate) => candidate.job === job);
    const patience = job.priority === 'follow-up' ? FOLLOW_UP_PATIENCE_MS : PATIENCE_MS;
    if (worker && job.priority === 'alone') this.terminate(worker);
    else if (worker) worker.timer = setTimeout(() => this.terminate(worker), patience);
  }

  private assign(): void {
    for (const [priority, jobs] of this.waiting) {
      for (const job of jobs) {
        const worker = this.workerFor(priority);
        if (!worker) break;
        jobs.delete(job);
        clearTimeout(worker.timer);
        worker.job = job;
        void job.start(worker.api).then(() => this.release(worker));
      }
    }
  }

  private workerFor(priority: Priority): PooledWorker<Api> | undefined {
    if (priority === 'alone') return this.spawn(false);
    const workers = [...this.workers];
    const reserved = workers.find(({ isReserved }) => isReserved);
    const shared = workers.filter(({ isReserved, job }) => !isReserved && job?.priority !== 'alone');
    const busy = shared.filter(({ job }) => job).length;
    if ((priority === 'selection' || priority === 'follow-up') && !reserved?.job) return reserved ?? this.spawn(true);
    if (priority === 'follow-up') return undefined;
    // The selection may take one worker more than the others, for when its own is finishing a job that was dropped.
    if (busy >= this.runner.concurrency + Number(priority === 'selection')) return undefined;
    return shared.find(({ job }) => !job) ?? this.spawn(false);
  }

  private release(worker: PooledWorker<Api>): void {
    if (!this.workers.has(worker)) return;
    if (worker.job?.priority === 'alone') return this.terminate(worker);
    clearTimeout(worker.timer);
    worker.job = undefined;
    if (!worker.isReserved) worker.timer = setTimeout(() => this.terminate(worker), IDLE_MS);
    this.assign();
  }

  private spawn(isReserved: boolean): PooledWorker<Api> {
    // A worker does one job at a time, so its questions are always about that job's tree.
    const current = (): Lookup => {
      if (!worker.job) throw cancelled();
      return worker.job.lookup;
    };
    const lookup: Lookup = {
      unpacked: (entry) => current().unpacked(entry),
      find: (...values) => current().find(...values),
      search: (...values) => current().search(...values),
      foldersAround: (from) => current().foldersAround(from),
      within: (...question) => current().within(...question),
      above: (...question) => current().above(...question),
      below: (...question) => current().below(...question),
      edition: (from) => current().edition(from),
      platformPrefix: (from) => current().platformPrefix(from),
    };
    const worker: PooledWorker<Api> = {
      ...this.runner.spawn(lookup, (error) => this.terminate(worker, error)),
      isReserved,
    };
    this.workers.add(worker);
    return worker;
  }

  private terminate(worker: PooledWorker<Api>, reason: Error = cancelled()): void {
    clearTimeout(worker.timer);
    worker.terminate();
    worker.job?.fail(reason);
    this.workers.delete(worker);
    this.assign();
  }
}
