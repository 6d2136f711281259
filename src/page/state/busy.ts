import { useLayoutEffect } from 'react';
import { create } from 'zustand';

/** How many things on screen are still waiting to be drawn. */
export const useBusyCount = create<number>(() => 0);

/** Keeps the panel marked busy while `isBusy` holds. */
export function useBusy(isBusy: boolean): void {
  useLayoutEffect(() => {
    if (!isBusy) return undefined;
    useBusyCount.setState((count) => count + 1, true);
    return () => useBusyCount.setState((count) => count - 1, true);
  }, [isBusy]);
}

/** A panel that stays busy, as during a comparison, holds up its extras for no longer than this. */
const LONGEST_WAIT_MS = 200;

/** Waits until the panel is on screen. Extras, such as thumbnails, would otherwise compete with it for the processor. */
export const afterDrawn = (): Promise<void> =>
  new Promise((resolve) => {
    if (useBusyCount.getState() === 0) return resolve();
    const timer = setTimeout(finish, LONGEST_WAIT_MS);
    // A timer that is set during a frame runs once that frame is made.
    const unsubscribe = useBusyCount.subscribe(
      (count) => count === 0 && requestAnimationFrame(() => setTimeout(finish)),
    );
    function finish(): void {
      clearTimeout(timer);
      unsubscribe();
      resolve();
    }
  });
