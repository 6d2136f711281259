import { dismiss, notify, useNotices } from './notices';
import { workspace } from './workspace';

/** What the user must hear of at once, whichever panel is open. */
function troubles(): string[] {
  const { store, games } = workspace.editing ?? {};
  const found = store?.error
    ? [
        `This browser cannot store your changes, so closing the page would lose them. Save them as a mod. ${store.error}`,
      ]
    : [];
  for (const { top, error, record } of games?.values() ?? []) {
    if (error) found.push(`The changes and mods of ${top.name} could not be read. ${error}`);
    if (record?.isFinished === false)
      found.push(`An install into ${top.name} was interrupted. Open Changes to finish it or to restore the originals.`);
  }
  return found;
}

/** Reports each trouble once, until it is over, and asks the browser at the first change not to clear the store. */
export function reportStoredWork(): void {
  let reported: string[] = [];
  let hasAsked = false;
  workspace.subscribe(() => {
    const now = troubles();
    for (const text of now) if (!reported.includes(text)) notify(text, true);
    for (const notice of useNotices.getState().notices)
      if (reported.includes(notice.text) && !now.includes(notice.text)) dismiss(notice);
    reported = now;

    if (hasAsked || !workspace.editing?.labels.undo) return;
    hasAsked = true;
    // A browser that says no still stores the work, and clears it only when the disk is nearly full.
    navigator.storage?.persist?.().catch(() => undefined);
  });
}
