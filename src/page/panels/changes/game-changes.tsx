import { Save } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeSkipped } from '../../../core/mods/build';
import { type Change, type ModInfo, MY_CHANGES } from '../../../core/mods/change';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { revert } from '../../state/edits';
import { isModdable, saveChangesAsMod } from '../../state/mods';
import { attempt } from '../../state/notices';
import { Tool } from '../common/controls';
import { countText } from '../common/format';
import { GameSelect, isEditionDetected } from '../edit/game-select';
import { InstallBar } from '../install/install-bar';
import { AddModButton } from './add-mod';
import { ChangeList } from './change-list';
import { ModList } from './mod-list';
import { Notes } from './notes';
import { SaveModDialog } from './save-mod-dialog';

const NO_DRAFT: ModInfo = { name: '' };

const changesOfMods = ({ work }: EditedGame): Change[] => work.mods.flatMap((mod) => (mod.isOn ? mod.changes : []));

function Troubles({ game }: { game: EditedGame }): ReactNode {
  const files = [...game.shown.files.values()];
  const faults = files.flatMap(({ file, faults: own }) => own.map((fault) => `${file || game.path}: ${fault}`));
  return (
    <>
      <Notes title="These files exceed the game’s limits, or cannot be built" notes={faults} />
      <Notes
        title="These changes have no place, so they are not applied"
        notes={files.flatMap(({ skipped }) => skipped.map(describeSkipped))}
      />
    </>
  );
}

function MyChanges({ game }: { game: EditedGame }): ReactNode {
  const [isSaving, setSaving] = useState(false);
  const [draft, setDraft] = useState(NO_DRAFT);
  const changes = game.work.unsaved.filter((change) => isModdable(game, change));
  const save = (info: ModInfo): void =>
    attempt(`save ${info.name}`, async () => (await saveChangesAsMod(game, info)) && setDraft(NO_DRAFT));
  return (
    <section className="stack" aria-label={MY_CHANGES}>
      <header className="row">
        <h3>{MY_CHANGES}</h3>
        <span className="muted grow">
          {changes.length > 0 && `${countText(changes.length, 'change')}, not in a mod yet`}
        </span>
        {changes.length > 1 && (
          <Tool label="Revert all" onClick={() => attempt('revert', () => revert(game, 'all changes', changes))} />
        )}
        <button type="button" disabled={changes.length === 0} onClick={() => setSaving(true)}>
          <Save /> Save as a mod…
        </button>
      </header>
      {changes.length === 0 && (
        <p className="muted">None. Replace a texture, or edit a string, a number or a script, and it is listed here.</p>
      )}
      <ChangeList game={game} changes={changes} beneath={changesOfMods(game)} />
      {isSaving && (
        <SaveModDialog game={game} draft={draft} onChange={setDraft} onSave={save} onClose={() => setSaving(false)} />
      )}
    </section>
  );
}

/** One open game: its mods, and after them the user's own work, in the order in which they are applied. */
export function GameChanges({ game }: { game: EditedGame }): ReactNode {
  const { top, work } = game;
  return (
    <section className="game-changes" aria-label={game.path}>
      <header className="row">
        <h2>{game.path || 'The game'}</h2>
        {isEditionDetected(top) ? <span className="muted">{game.edition}</span> : <GameSelect entry={top} />}
      </header>
      <InstallBar game={game} />
      <Troubles game={game} />
      <section className="stack">
        <header className="row">
          <h3>Mods</h3>
          <span className="muted grow">
            {work.mods.length > 1 && 'Where two change the same thing, the lower one wins.'}
          </span>
          <AddModButton game={game} />
        </header>
        {work.mods.length > 0 ? (
          <ModList game={game} />
        ) : (
          <p className="muted">None. Drop a mod’s ZIP or folder on this page to see it in the viewer.</p>
        )}
      </section>
      <MyChanges game={game} />
    </section>
  );
}

/** The changes to saves and settings, and to whatever was opened without a game around it. */
export function LooseChanges({ games }: { games: EditedGame[] }): ReactNode {
  const lists = games
    .map((game) => ({ game, changes: game.work.unsaved.filter((change) => !isModdable(game, change)) }))
    .filter(({ changes }) => changes.length > 0);
  return (
    lists.length > 0 && (
      <section className="game-changes" aria-label="Saves and other files">
        <header className="row">
          <h2>Saves and other files</h2>
          <span className="muted">Download each one. They are never installed or put in a mod.</span>
        </header>
        {lists.map(({ game, changes }) => (
          <div className="stack" key={game.path}>
            {!game.isGame && <Troubles game={game} />}
            <ChangeList game={game} changes={changes} beneath={[]} />
          </div>
        ))}
      </section>
    )
  );
}
