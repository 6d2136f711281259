import { Redo2, Undo2 } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { editing, stepHistory } from '../../state/edits';
import { useLibrary } from '../../state/library';
import { attempt } from '../../state/notices';
import { Failure } from '../common/states';
import { GameChanges, LooseChanges } from './game-changes';
import './changes.css';

function HistoryButton({ direction }: { direction: 'undo' | 'redo' }): ReactNode {
  const label = editing().labels[direction];
  const [verb, Icon] = direction === 'undo' ? ['Undo', Undo2] : ['Redo', Redo2];
  return (
    <button
      type="button"
      className="quiet history"
      title={label && `${verb}: ${label}`}
      disabled={!label}
      onClick={() => attempt(direction, () => stepHistory(direction))}
    >
      <Icon /> {verb} {label && <span className="muted">{label}</span>}
    </button>
  );
}

/** A click on Revert or Remove moves the next row under the pointer, where the rest of a double-click would land. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest('button, a')) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ChangesPanel(): ReactNode {
  useLibrary((state) => state.treeVersion);
  const all = [...editing().games.values()];
  const games = all.filter(({ isGame }) => isGame);
  return (
    <div className="column">
      <div className="toolbar">
        <HistoryButton direction="undo" />
        <HistoryButton direction="redo" />
      </div>
      {all.map(({ path, error }) => error && <Failure key={path} name={path} text={error} />)}
      <div className="changes" onClickCapture={ignoreSecondClick}>
        {games.map((game) => (
          <GameChanges key={game.path} game={game} />
        ))}
        <LooseChanges games={all} />
        {all.every(({ isGame, work }) => !isGame && work.unsaved.length === 0) && (
          <p className="empty">Nothing is changed. To make or use mods, open the game’s folder.</p>
        )}
      </div>
    </div>
  );
}
