import { create } from 'zustand';
import { isCancelled } from '../../core/workspace/job-queue';

export interface Notice {
  text: string;
  isError: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;
/** Longer, so that there is time to reach the button. */
const OFFERED_MS = 12_000;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** An error stays until it is dismissed. */
export function notify(text: string, isError = false): void {
  const notice = { text, isError };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== text).slice(-3), notice],
  }));
  if (!isError) setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** A notice with a button. Unless `stays` is false, it stays until it is dismissed. */
export function offer(text: string, label: string, run: () => void, { stays = true } = {}): void {
  const notice = { text, isError: false, action: { label, run } };
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter((other) => other.text !== text), notice] }));
  if (!stays) setTimeout(() => dismiss(notice), OFFERED_MS);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs what a click started, and tells the user if it fails. */
export function attempt(what: string, action: () => Promise<unknown>): void {
  action().catch((error: unknown) => {
    if (!isCancelled(error)) notify(`Could not ${what}. ${messageOf(error)}`, true);
  });
}
