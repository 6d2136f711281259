import { type DependencyList, useEffect, useMemo, useState } from 'react';
import { isCancelled } from '../../core/workspace/job-queue';
import { afterDrawn } from './busy';
import { useLibrary } from './library';
import { messageOf } from './notices';
import { type PageJob, workspace } from './workspace';

export interface JobState<Result> {
  /** The result for the present dependencies. */
  value?: Result;
  /** The last result, which may be for earlier ones. */
  latest?: Result;
  error?: string;
  isPending: boolean;
}

/**
 * Runs `job` whenever `dependencies` change. A result that comes after they have changed again is dropped.
 * A job that has nothing to do gives no promise, which saves a render; it then stays pending.
 */
export function useJob<Result>(
  job: (signal: AbortSignal) => Promise<Result> | undefined,
  dependencies: DependencyList,
): JobState<Result> {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the linter checks the caller's list
  const run = useMemo(() => ({ job }), dependencies);
  const [done, setDone] = useState<{ run: typeof run; value?: Result; error?: string }>();
  useEffect(() => {
    const control = new AbortController();
    run.job(control.signal)?.then(
      (value) => control.signal.aborted || setDone({ run, value }),
      (error: unknown) => control.signal.aborted || isCancelled(error) || setDone({ run, error: messageOf(error) }),
    );
    return () => control.abort();
  }, [run]);
  return done?.run === run
    ? { ...done, latest: done.value, isPending: false }
    : { latest: done?.value, isPending: true };
}

/** Runs a job in the background once the panel is on screen. It is for what fills in afterwards. */
export async function runExtra<Result>(job: PageJob<Result>, signal: AbortSignal): Promise<Result> {
  await afterDrawn();
  return workspace.run('background', job, signal);
}

/** For a job that looks through the library: it also runs again when any file comes, goes or changes. */
export function useLibraryJob<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  dependencies: DependencyList,
): JobState<Result> {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the linter checks the caller's list
  return useJob(job, [...dependencies, useLibrary((state) => state.contentVersion)]);
}
