import { type ReactNode, useDeferredValue } from 'react';
import { lazyComponent } from '../panels/common/lazy-component';
import { useLibrary } from '../state/library';
import { workspace } from '../state/workspace';
import { DropTarget } from './drop-target';
import { Notices } from './notices';
import { Pickers } from './pickers';
import { Welcome } from './welcome';

const Workspace = lazyComponent(async () => (await import('./workspace')).Workspace);

export function App(): ReactNode {
  // Deferred, so that React spreads the first render of the workspace over several tasks.
  const hasRoots = useDeferredValue(useLibrary(() => Boolean(workspace.tree.children?.length)));
  const isOpening = useLibrary((state) => state.opening !== undefined);
  if (isOpening) Workspace.preload();
  return (
    <>
      {hasRoots ? <Workspace /> : <Welcome />}
      <Pickers />
      <DropTarget />
      <Notices />
    </>
  );
}
