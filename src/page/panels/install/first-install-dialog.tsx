import { type ReactNode, useState } from 'react';
import type { Bytes } from '../../../core/assets/address';
import { INSTALL_FOLDER } from '../../../core/library/game-layout';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { readBackup } from '../../state/install-zip';
import { messageOf } from '../../state/notices';
import { Dialog } from '../common/dialog';
import { FileButton } from '../common/file-button';
import { countText } from '../common/format';

interface FirstInstallProps {
  game: EditedGame;
  action: string;
  onAction: (backup?: Map<string, Bytes>) => void;
  onClose: () => void;
}

export function FirstInstallDialog({ game, action, onAction, onClose }: FirstInstallProps): ReactNode {
  const [chosen, setChosen] = useState<{ name: string; backup?: Map<string, Bytes>; error?: string }>();
  function choose([file]: File[]): void {
    const { name } = file;
    setChosen({ name });
    readBackup(game, { path: name, file }).then(
      (backup) => setChosen({ name, backup }),
      (error: unknown) => setChosen({ name, error: messageOf(error) }),
    );
  }
  return (
    <Dialog
      title={`First install into ${game.top.name}`}
      action={action}
      isActionDisabled={chosen && !chosen.backup}
      onAction={() => onAction(chosen?.backup)}
      onClose={onClose}
    >
      <p>
        The game’s files as they are today are taken as the originals. Each one that changes is first copied to the
        folder {INSTALL_FOLDER} inside the game, so that uninstalling can put it back.
      </p>
      <div className="row">
        <p className="grow muted">
          Have you already copied changed files into the game? Then choose the “Mashed backup.zip” that version 1.1.0
          saved, and its files are the originals instead.
        </p>
        <FileButton accept=".zip" onPick={choose}>
          Choose backup…
        </FileButton>
      </div>
      {chosen?.backup && (
        <p role="status">
          {chosen.name} has the originals of {countText(chosen.backup.size, 'file')}. What differs from them in the game
          today is kept as a mod.
        </p>
      )}
      {chosen?.error && (
        <p className="install-error" role="alert">
          {chosen.error}
        </p>
      )}
    </Dialog>
  );
}
