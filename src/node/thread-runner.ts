import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { proxy, wrap } from 'comlink';
import type { Lookup } from '../core/library/lookup';
import type { JobRunner, JobWorker, Remote } from '../core/workspace/job-queue';
import { localJobs } from '../core/workspace/local-jobs';
import { endpointOf } from './endpoint';
import { type NodeJobs, nodeJobs } from './jobs';

/** The build puts the worker's script beside this one. */
const WORKER_SCRIPT = 'worker.js';

/** Each thread has a heap and caches of its own, so without a limit a large machine would spend gigabytes on a small game. */
const MOST_THREADS = 8;
/** Jobs keep their large buffers outside the heap, so a quarter of the usual room for new objects does not slow them. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

/**
 * Runs jobs in the main thread until `useThreads` is called, and on a thread for each core from then on. A thread takes
 * longer to start than a small command takes altogether.
 */
export class ThreadRunner implements JobRunner<NodeJobs> {
  concurrency = 1;
  private usesThreads = false;
  private readonly threads = new Set<Worker>();

  useThreads(): void {
    this.usesThreads = true;
    this.concurrency = Math.min(availableParallelism(), MOST_THREADS);
  }

  spawn(lookup: Lookup, onDeath: (error: Error) => void): JobWorker<NodeJobs> {
    let local: Remote<NodeJobs> | undefined;
    let thread: JobWorker<NodeJobs> | undefined;
    // The queue keeps a worker from job to job, so each call decides anew where it runs.
    const current = (): Remote<NodeJobs> => {
      if (this.usesThreads) return (thread ??= this.startThread(lookup, onDeath)).api;
      if (!local) void (local = localJobs(nodeJobs())).connect(lookup);
      return local;
    };
    return {
      api: new Proxy({} as Remote<NodeJobs>, { get: (_, name) => Reflect.get(current(), name) }),
      terminate: () => thread?.terminate(),
    };
  }

  /** Resolves once no thread is running, and so none can still write a file. */
  async stopThreads(): Promise<void> {
    await Promise.all(Array.from(this.threads, (thread) => thread.terminate()));
  }

  private startThread(lookup: Lookup, onDeath: (error: Error) => void): JobWorker<NodeJobs> {
    const thread = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { resourceLimits });
    this.threads.add(thread);
    thread.on('error', (error) => onDeath(new Error(`A worker stopped: ${error.message}`)));
    thread.on('exit', () => this.threads.delete(thread));
    const api = wrap<NodeJobs>(endpointOf(thread)) as Remote<NodeJobs>;
    void api.connect(proxy(lookup));
    return { api, terminate: () => void thread.terminate() };
  }
}
