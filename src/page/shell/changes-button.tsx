import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { isTyping, useKeyDown } from '../panels/common/use-shortcuts';
import { editing, stepHistory } from '../state/edits';
import { useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { navigate } from '../state/route';

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping(event)) return;
  event.preventDefault();
  attempt('undo or redo', () => stepHistory(key === 'y' || event.shiftKey ? 'redo' : 'undo'));
}

/** Shown from the first edit on. */
export function ChangesButton(): ReactNode {
  useLibrary((state) => state.treeVersion);
  const { games, labels } = editing();
  const count = [...games.values()].reduce((sum, { work }) => sum + work.unsaved.length, 0);
  useKeyDown(undoOrRedo);
  return (
    Boolean(count > 0 || (labels.undo ?? labels.redo)) && (
      <button
        type="button"
        className={count > 0 ? 'primary' : 'quiet'}
        onClick={() => navigate({ path: '', view: 'changes' })}
      >
        <FileDiff /> Changes ({count})
      </button>
    )
  );
}
