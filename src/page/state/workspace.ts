import { proxy, wrap } from 'comlink';
import { describeProblem } from '../../core/assets/problem';
import { blobFiles } from '../../core/formats/binary/source';
import type { Job, JobRunner, Remote } from '../../core/workspace/job-queue';
import type { WatchUnpacking } from '../../core/workspace/large-entries';
import { Workspace } from '../../core/workspace/workspace';
import { MASHED_LAYOUT } from '../../games/mashed/install/installation';
import type { Api } from '../workers/api';
import { browserStorage } from './browser-storage';
import { showExport } from './exports';
import { notify } from './notices';
import { privateScratch } from './private-scratch';

export type PageJob<Result> = Job<Api, Result>;

const webWorkers: JobRunner<Api> = {
  // Each worker holds caches and read-ahead, so more of them would cost more memory than they gain.
  concurrency: Math.max(2, Math.min(4, navigator.hardwareConcurrency)),
  spawn(lookup, onDeath) {
    const worker = new Worker(new URL('../workers/worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      onDeath(new Error(`A worker stopped${event.message ? ` (${event.message})` : ''}. Try again.`));
    });
    const api = wrap<Api>(worker) as Remote<Api>;
    void api.connect(proxy(lookup));
    return { api, terminate: () => worker.terminate() };
  },
};

const watchUnpacking: WatchUnpacking = (name, cancel) => {
  const { progress, end } = showExport(name, cancel, 'Unpacking');
  return {
    progress,
    end(problem) {
      end();
      if (problem) notify(`${name} – ${describeProblem(problem)}`, true);
    },
  };
};

export const storage = browserStorage();

/** The page's one workspace. */
export const workspace = new Workspace({
  game: MASHED_LAYOUT,
  files: blobFiles,
  runner: webWorkers,
  storage,
  scratch: privateScratch,
  watchUnpacking,
});
