import type { ReactNode } from 'react';
import { filesUnder } from '../../core/library/entry';
import { countText, sizeText } from '../panels/common/format';
import { library } from '../state/jobs';
import { useLibrary } from '../state/library';

export function LibraryStatus(): ReactNode {
  const { opening } = useLibrary();
  const count = opening ? 0 : filesUnder(library).length;
  const state = opening ? 'opening' : library.children?.length ? 'ready' : 'empty';
  return (
    <output className="library-status" data-testid="library-status" data-state={state}>
      {opening && (
        <>
          <progress aria-label={opening.label} value={opening.total && opening.done} max={opening.total} />
          {opening.label}… {opening.done}
          {opening.total && ` of ${opening.total}`}
        </>
      )}
      {state === 'ready' && `${countText(count, 'file')} · ${sizeText(library.size)}`}
    </output>
  );
}
