import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { countText, numberText } from '../panels/common/format';
import { isTyping, useKeyDown } from '../panels/common/use-shortcuts';
import { stepHistory } from '../state/edits';
import { useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { navigate } from '../state/route';
import { workspace } from '../state/workspace';

function undoOrRedo(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping(event)) return;
  event.preventDefault();
  attempt('undo or redo', () => stepHistory(key === 'y' || event.shiftKey ? 'redo' : 'undo'));
}

/** Shown while a game is open or anything has changed. It counts the user's own changes, and the mods that are on. */
export function ChangesButton(): ReactNode {
  useLibrary((state) => state.treeVersion);
  useKeyDown(undoOrRedo);
  if (!workspace.editing) return null;
  const { games, labels } = workspace.editing;
  // Two copies of one game share their work, which is counted once.
  const works = [...new Map(Array.from(games.values(), ({ id, work }) => [id, work])).values()];
  const own = works.reduce((sum, { unsaved }) => sum + unsaved.length, 0);
  const mods = works.flatMap((work) => work.mods).filter(({ isOn }) => isOn).length;
  const count = [own > 0 && numberText(own), mods > 0 && countText(mods, 'mod')].filter(Boolean).join(' + ');
  if (!count && !labels.undo && !labels.redo && ![...games.values()].some(({ isGame }) => isGame)) return null;
  return (
    <button
      type="button"
      className={own > 0 ? 'primary' : 'quiet'}
      onClick={() => navigate({ path: '', view: 'changes' })}
    >
      <FileDiff /> {count ? `Changes (${count})` : 'Changes'}
    </button>
  );
}
