import { type DependencyList, useEffect, useMemo, useState } from 'react';
import { isCancelled } from '../../core/workspace/job-queue';
import { useLibrary } from './library';
import { messageOf } from './notices';

export interface JobState<Result> {
  /** The result for the present dependencies. */
  value?: Result;
  /** The last result, which may be for earlier ones. */
  latest?: Result;
  error?: string;
  isPending: boolean;
}

/** Runs `job` whenever `dependencies` change. A result that comes after they have changed again is dropped. */
export function useJob<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  dependencies: DependencyList,
): JobState<Result> {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the linter checks the caller's list
  const run = useMemo(() => ({ job }), dependencies);
  const [done, setDone] = useState<{ run: typeof run; value?: Result; error?: string }>();
  useEffect(() => {
    const control = new AbortController();
    run.job(control.signal).then(
      (value) => control.signal.aborted || setDone({ run, value }),
      (error: unknown) => control.signal.aborted || isCancelled(error) || setDone({ run, error: messageOf(error) }),
    );
    return () => control.abort();
  }, [run]);
  return done?.run === run
    ? { ...done, latest: done.value, isPending: false }
    : { latest: done?.value, isPending: true };
}
/** For a job that looks through the library: it also runs again when any file comes, goes or changes. */
export function useLibraryJob<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  dependencies: DependencyList,
): JobState<Result> {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the linter checks the caller's list
  return useJob(job, [...dependencies, useLibrary((state) => state.contentVersion)]);
}
