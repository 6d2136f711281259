import type { Remote } from './job-queue';

/** Jobs that run in the caller's own thread, and are called just as a worker's are. */
export const localJobs = <Api extends Record<string, (...values: never[]) => unknown>>(api: Api): Remote<Api> =>
  Object.fromEntries(
    Object.entries(api).map(([name, job]) => [name, async (...values: never[]) => job(...values)]),
  ) as Remote<Api>;
