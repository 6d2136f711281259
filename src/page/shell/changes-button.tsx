import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { isTyping, useKeyDown } from '../panels/common/use-shortcuts';
import { stepHistory, useEdits } from '../state/edit-history';
import { attempt } from '../state/notices';
import { navigate } from '../state/route';

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping(event)) return;
  event.preventDefault();
  attempt('undo or redo', () => stepHistory(key === 'y' || event.shiftKey ? 1 : -1));
}

/** Shown from the first edit on. */
export function ChangesButton(): ReactNode {
  const { shown, history } = useEdits();
  useKeyDown(undoOrRedo);
  return (
    history.length > 1 && (
      <button
        type="button"
        className={shown.size > 0 ? 'primary' : 'quiet'}
        onClick={() => navigate({ path: '', view: 'changes' })}
      >
        <FileDiff /> Changes ({shown.size})
      </button>
    )
  );
}
