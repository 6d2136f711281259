import { Workbox } from 'workbox-window';
import { attempt, offer } from '../state/notices';
import { storage } from '../state/workspace';

/** The service worker falls back on this cache for a script that is not part of its own version. */
const EARLIER_VERSIONS = 'earlier-versions';
/** Every open tab holds this lock, shared. */
const OPEN_TABS = 'open-tabs';

/** Open tabs load their panels and workers on demand, and the new service worker deletes the old version's files. */
async function keepFilesForOpenTabs(): Promise<void> {
  const kept = await caches.open(EARLIER_VERSIONS);
  for (const name of await caches.keys()) {
    if (!name.startsWith('workbox-precache')) continue;
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (response) await kept.put(request, response);
    }
  }
}

/** The first tab to open clears away what only earlier tabs could have needed. It resolves once this tab counts as open. */
export async function joinOpenTabs(): Promise<void> {
  await navigator.locks.request(
    OPEN_TABS,
    { ifAvailable: true },
    (alone) => alone && Promise.allSettled([caches.delete(EARLIER_VERSIONS), storage.sweep()]),
  );
  await new Promise((joined, refused) => {
    const holdForever = (): Promise<never> => new Promise(() => joined(undefined));
    navigator.locks.request(OPEN_TABS, { mode: 'shared' }, holdForever).catch(refused);
  });
}

/**
 * An update waits for the user, since reloading closes what is open. Accepting it reloads only this tab, and the
 * others go on working. Left alone, it applies once every tab is closed.
 */
export function keepOfflineCopy(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const workbox = new Workbox('./sw.js');
  async function update(): Promise<void> {
    // Another tab may have accepted it already.
    if (!(await navigator.serviceWorker.getRegistration())?.waiting) return location.reload();
    await keepFilesForOpenTabs();
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload(), { once: true });
    workbox.messageSkipWaiting();
  }
  workbox.addEventListener('waiting', () =>
    offer('A new version is ready. Reloading closes what is open in this tab.', 'Reload', () =>
      attempt('update', update),
    ),
  );
  // Without a service worker the page still works, but only online.
  workbox.register().catch(() => undefined);
}
