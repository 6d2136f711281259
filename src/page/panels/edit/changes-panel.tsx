import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeKey, describeChange } from '../../../core/mods/change';
import { revertChanges } from '../../../core/workspace/edits';
import { editing, stepHistory } from '../../state/edits';
import { useLibrary } from '../../state/library';
import { attempt } from '../../state/notices';
import { Tool } from '../common/controls';
import './edit.css';

export function ChangesPanel(): ReactNode {
  useLibrary((state) => state.treeVersion);
  const { games, labels } = editing();
  return (
    <div className="column">
      <div className="toolbar">
        <Tool
          label="Undo"
          Icon={Undo2}
          isDisabled={!labels.undo}
          onClick={() => attempt('undo', () => stepHistory('undo'))}
        />
        <Tool
          label="Redo"
          Icon={Redo2}
          isDisabled={!labels.redo}
          onClick={() => attempt('redo', () => stepHistory('redo'))}
        />
      </div>
      <div className="changes">
        {[...games.values()].flatMap((game) =>
          game.work.unsaved.map((change) => (
            <div className="row" key={game.path + changeKey(change)}>
              <span className="grow">{describeChange(change)}</span>
              <Tool
                label="Revert"
                onClick={() =>
                  attempt('revert', () => revertChanges(editing(), game, `revert ${describeChange(change)}`, [change]))
                }
              />
            </div>
          )),
        )}
      </div>
    </div>
  );
}
