// Without a graphics card an animation takes all that the machine has, so it rests while the user waits for a worker.
import { create } from 'zustand';

/** How many pieces of work a slow animation is to wait for. */
export const useWorkCount = create<number>(() => 0);

/** Give it the promise of `workspace.run`, and not that of a call to a worker, which never settles if the worker dies. */
export function restingDuring<Result>(work: Promise<Result>): Promise<Result> {
  useWorkCount.setState((count) => count + 1, true);
  return work.finally(() => useWorkCount.setState((count) => count - 1, true));
}
