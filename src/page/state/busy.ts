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
