import { isRouteInto } from './destination';
import { fromHandle, type Gather } from './gather';
import { open } from './library';
import { attempt, offer } from './notices';
import { useRoute } from './route';

/** Opens what was open together, in order. Call it directly from a click, because the browser may ask for permission. */
export function reopen(handles: FileSystemHandle[]): void {
  // Each of them would otherwise lead to itself, and the place that the user reloaded or linked to would be lost.
  const names = handles.map(({ name }) => name);
  const keepsRoute = isRouteInto(names, useRoute.getState());
  attempt('reopen that', async () => {
    for (const [index, handle] of handles.entries()) {
      // The browser asks about only one folder for each click.
      if (!navigator.userActivation.isActive && (await handle.queryPermission()) !== 'granted')
        return offer(`${handle.name} was open too.`, 'Reopen', () => reopen(handles.slice(index)));
      if ((await handle.requestPermission()) !== 'granted')
        throw new Error(`The browser was not allowed to read ${handle.name}. Drop it on the page instead.`);
      const gather = fromHandle(handle);
      const explained: Gather = (onCount) =>
        gather(onCount).catch(() => {
          throw new Error(`${handle.name} has been moved or deleted, or cannot be read. Drop it on the page again.`);
        });
      open(Object.assign(explained, gather), { asFiles: true, keepsRoute });
    }
  });
}
