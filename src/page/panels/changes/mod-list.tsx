import { ArrowDown, ArrowUp, ChevronDown, ChevronRight, Save, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { groupBy } from '../../../core/assets/group-by';
import { sameName } from '../../../core/assets/names';
import { describeChange, MY_CHANGES } from '../../../core/mods/change';
import { type Conflict, conflictsOf } from '../../../core/mods/stack';
import { activeMods, type ListedMod } from '../../../core/mods/stored-work';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { moveMod, removeMod, saveMod, switchMod } from '../../state/mods';
import { attempt } from '../../state/notices';
import { Tool } from '../common/controls';
import { countText } from '../common/format';
import { FollowFolder } from '../install/follow-folder';
import { ChangeList } from './change-list';
import { Notes } from './notes';

function MoveButton({ game, mod, by }: { game: EditedGame; mod: ListedMod; by: -1 | 1 }): ReactNode {
  const label = `Move ${mod.name} ${by < 0 ? 'up' : 'down'}`;
  const { mods } = game.work;
  // A button that is really disabled would lose the keyboard's focus as its mod reaches the end of the list.
  return (
    <button
      type="button"
      className="quiet icon"
      title={label}
      aria-label={label}
      aria-disabled={!mods[mods.indexOf(mod) + by]}
      onClick={() => attempt(`move ${mod.name}`, () => moveMod(game, mod.name, by))}
    >
      {by < 0 ? <ArrowUp /> : <ArrowDown />}
    </button>
  );
}

function ModRow({ game, mod, lost }: { game: EditedGame; mod: ListedMod; lost: Conflict[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { name, version, author, description, changes, notes, isOn } = mod;
  const isForOther = mod.game && game.edition && !sameName(mod.game, game.edition);
  const facts = [
    version,
    author && `by ${author}`,
    mod.game && !game.edition && `for ${mod.game}`,
    countText(changes.length, 'change'),
  ];
  return (
    <li className="mod" aria-label={name}>
      <div className="row">
        <input
          type="checkbox"
          aria-label={`Use ${name}`}
          checked={isOn}
          onChange={() => attempt(`switch ${name}`, () => switchMod(game, name, !isOn))}
        />
        <button type="button" className="quiet mod-name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <strong className={isOn ? undefined : 'muted'}>{name}</strong>
          <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
        </button>
        {[isForOther && `Made for ${mod.game}`, notes.length > 0 && countText(notes.length, 'note')].map(
          (text) =>
            text && (
              <span key={text} className="badge" data-tone="warning">
                {text}
              </span>
            ),
        )}
        <div className="tool-group">
          <FollowFolder game={game} mod={mod} />
          <MoveButton game={game} mod={mod} by={-1} />
          <MoveButton game={game} mod={mod} by={1} />
          <Tool
            label={`Save ${name} as a ZIP`}
            Icon={Save}
            onClick={() => attempt(`save ${name}`, () => saveMod(game, mod))}
          />
          <Tool
            label={`Remove ${name}`}
            Icon={Trash2}
            onClick={() => attempt(`remove ${name}`, () => removeMod(game, name))}
          />
        </div>
      </div>
      <div className="stack mod-details">
        {description && <p className={isOpen ? 'description' : 'description muted brief'}>{description}</p>}
        {Array.from(
          groupBy(lost, ({ winner }) => winner),
          ([winner, own]) => (
            <Notes
              key={winner}
              title={`${winner === MY_CHANGES ? 'Your own work' : winner} wins over ${countText(own.length, 'change')} of this mod`}
              notes={own.map(({ change }) => describeChange(change))}
            />
          ),
        )}
        {isOpen && <Notes title="Notes from reading this mod" notes={notes} />}
        {isOpen && <ChangeList game={game} changes={changes} />}
      </div>
    </li>
  );
}

export function ModList({ game }: { game: EditedGame }): ReactNode {
  const conflicts = groupBy(conflictsOf(activeMods(game.work)), ({ loser }) => loser);
  return (
    <ol className="mods" aria-label="Mods">
      {game.work.mods.map((mod) => (
        <ModRow key={mod.name} game={game} mod={mod} lost={conflicts.get(mod.name) ?? []} />
      ))}
    </ol>
  );
}
