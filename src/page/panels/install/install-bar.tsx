import { CircleAlert, CircleCheck, CircleDashed, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { modsToInstall } from '../../../core/mods/stored-work';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { type InstallOrder, install, useInstallState } from '../../state/install';
import { haveSameEffect, type InstallStatus, installStatusOf } from '../../state/install-status';
import type { SavedZip } from '../../state/install-zip';
import { useLibrary } from '../../state/library';
import { canPickFolder } from '../../state/sources';
import { workspace } from '../../state/workspace';
import { DecisionsDialog } from './decisions-dialog';
import { FirstInstallDialog } from './first-install-dialog';
import { LostOriginalsDialog } from './lost-originals-dialog';
import './install.css';

type Headline = [title: string, text: string, tone?: 'done' | 'warning'];

const HEADLINES: Record<InstallStatus, Headline> = {
  untouched: ['Nothing to install', 'Make a change, or drop a mod on the page.'],
  notInstalled: ['Not installed', 'The game does not have these changes yet.'],
  installed: ['Installed', 'The game has what you see here.', 'done'],
  different: ['Changed since the last install', 'The game does not have what you see here yet.'],
  interrupted: [
    'An install was interrupted',
    'Install to finish it, or uninstall to restore the originals.',
    'warning',
  ],
  restored: ['No longer fully installed', 'Some of the game’s files are the originals again.', 'warning'],
  changed: [
    'Changed by something else',
    'A game file, or the copy of its original, has changed. The next install asks what to do.',
    'warning',
  ],
};
const OVERTAKEN: Headline = ['Another tab has installed', 'Open the folder again to see what is installed now.'];
const NO_FOLDER: Headline = [
  'Installing needs a folder',
  'This game is on a disc or in a ZIP. Save your changes as a mod, then open the installed game’s folder and drop the mod on it.',
];

function zipHeadline(game: EditedGame, { name, mods }: SavedZip): Headline {
  return mods.length === 0 || haveSameEffect(mods, modsToInstall(game, workspace.host.game))
    ? [`Saved ${name}`, 'The game changes only when you unpack it.']
    : ['Changed since the ZIP was saved', 'Save another to get what you see here.'];
}

function Status({ headline: [title, text, tone] }: { headline: Headline }): ReactNode {
  const Icon = tone === 'done' ? CircleCheck : tone === 'warning' ? TriangleAlert : CircleDashed;
  return (
    <p className="install-status row grow" role="status" data-tone={tone}>
      <Icon />
      <span>
        <strong>{title}.</strong> <span className="muted">{text}</span>
      </span>
    </p>
  );
}

function NextSteps({ game, zip: { name, mods, toDelete } }: { game: EditedGame; zip: SavedZip }): ReactNode {
  return (
    <>
      <ol>
        <li>
          Close the game, and unpack {name} into {game.top.name}, replacing the files there.
        </li>
        {toDelete.length > 0 && <li>Delete from that folder: {toDelete.join('; ')}.</li>}
        <li>Open the folder here again, to see what is installed.</li>
      </ol>
      <p className="muted">
        {mods.length > 0 ? 'A saved mod can also be installed' : 'Mods can also be removed'} from a terminal, even in
        Program Files:{' '}
        <code className="mono">mashed-viewer mod {mods.length > 0 ? 'install GAME MOD.zip' : 'remove GAME NAME'}</code>
      </p>
    </>
  );
}

/** Says whether the game's folder has what the viewer shows, and installs or uninstalls it. */
export function InstallBar({ game }: { game: EditedGame }): ReactNode {
  useLibrary((state) => state.treeVersion);
  const { isBusy, question, outcome, error, zip, hasInstalled, isOvertaken } = useInstallState(game);
  const [firstInto, setFirstInto] = useState<InstallOrder['into']>();
  if (!game.isGame) return null;
  if (!game.isInstallable)
    return (
      <section className="install-bar" aria-label="Install">
        <Status headline={NO_FOLDER} />
      </section>
    );

  const status = installStatusOf(game, workspace.host.game);
  const hasChanges = modsToInstall(game, workspace.host.game).length > 0;
  const isInFolder = !['untouched', 'notInstalled'].includes(status);
  const canRemove = isInFolder || isOvertaken || Boolean(zip?.mods.length);
  const isFirst = ({ what, into }: InstallOrder): boolean =>
    what === 'all' && !isInFolder && !hasInstalled && !isOvertaken && !(zip && into === 'zip');
  const canWrite = canPickFolder();
  const offersZip = !isOvertaken && !(hasInstalled && !error);

  const action = (label: string, order: InstallOrder, className?: string): ReactNode => (
    <button
      type="button"
      className={className}
      disabled={isBusy || (order.what === 'all' && !hasChanges)}
      onClick={() => (isFirst(order) ? setFirstInto(order.into) : void install(game, order))}
    >
      {label}
    </button>
  );
  const mainLook = status === 'installed' ? undefined : 'primary';
  const headline: Headline = isBusy
    ? ['Working', 'Keep this page open.']
    : isOvertaken
      ? OVERTAKEN
      : zip
        ? zipHeadline(game, zip)
        : HEADLINES[status];
  return (
    <section className="install-bar stack" aria-label="Install">
      <div className="row">
        <Status headline={headline} />
        {offersZip &&
          canRemove &&
          action('Save removal ZIP', { what: 'none', into: 'zip' }, canWrite ? 'quiet' : undefined)}
        {offersZip && action('Save install ZIP', { what: 'all', into: 'zip' }, canWrite ? 'quiet' : mainLook)}
        {canWrite && canRemove && action('Uninstall', { what: 'none', into: 'folder' })}
        {canWrite && action('Install', { what: 'all', into: 'folder' }, mainLook)}
      </div>
      {zip && !isBusy && <NextSteps game={game} zip={zip} />}
      {outcome && <p role="status">{outcome}</p>}
      {error && (
        <p className="install-error row" role="alert">
          <CircleAlert /> {error}
        </p>
      )}
      {firstInto && (
        <FirstInstallDialog
          game={game}
          action={firstInto === 'folder' ? 'Install' : 'Save ZIP'}
          onAction={(backup) => void install(game, { what: 'all', into: firstInto, backup })}
          onClose={() => setFirstInto(undefined)}
        />
      )}
      {question?.areLost && <LostOriginalsDialog {...question} />}
      {question?.areLost === false && <DecisionsDialog key={question.paths.join()} {...question} />}
    </section>
  );
}
