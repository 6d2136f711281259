import { create } from 'zustand';
import { workspace } from './workspace';

/** Text that has been typed into a script or a cell, and is not a change yet. */
export const useTypedText = create<{ typing?: { path: string; apply: () => Promise<void> } }>(() => ({}));

/** Turns typed text into a change, and waits for all changes. Whatever reads or moves a file for the user starts with it. */
export async function settleEdits(): Promise<void> {
  await useTypedText.getState().typing?.apply();
  await workspace.editing?.inTurn(() => Promise.resolve());
}

addEventListener('beforeunload', (event) => {
  if (useTypedText.getState().typing ?? workspace.editing?.store.hasUnwritten) event.preventDefault();
});
