import type { ReactNode } from 'react';
import { filesUnder } from '../../core/library/entry';
import { countText, sizeText } from '../panels/common/format';
import { useLibrary } from '../state/library';
import { workspace } from '../state/workspace';

export function LibraryStatus(): ReactNode {
  const { opening } = useLibrary();
  const count = opening ? 0 : filesUnder(workspace.tree).length;
  const state = opening ? 'opening' : workspace.tree.children?.length ? 'ready' : 'empty';
  return (
    <output className="library-status" data-testid="library-status" data-state={state}>
      {opening && (
        <>
          <progress aria-label={opening.label} value={opening.total && opening.done} max={opening.total} />
          {opening.label}… {opening.done}
          {opening.total && ` of ${opening.total}`}
        </>
      )}
      {state === 'ready' && `${countText(count, 'file')} · ${sizeText(workspace.tree.size)}`}
    </output>
  );
}
