import { registerSW } from 'virtual:pwa-register';
import { offer } from '../state/notices';

/** An update waits for the user, since reloading closes what is open. Left alone, it applies on the next visit. */
export function keepOfflineCopy(): void {
  const update = registerSW({
    onNeedRefresh: () => offer('A new version is ready. Reloading closes what is open.', 'Reload', () => void update()),
  });
}
