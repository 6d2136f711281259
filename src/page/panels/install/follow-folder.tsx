import { FolderSync, RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModInfo } from '../../../core/mods/change';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { fromHandle, fromPicker } from '../../state/gather';
import { attempt } from '../../state/notices';
import { canPickFolder, folderHandleOf } from '../../state/sources';
import { modFolderOf, reloadMod, useModFolders } from '../../state/watch';
import { Tool } from '../common/controls';
import { FileButton } from '../common/file-button';
import './install.css';

/** Follows the folder that a mod is being made in. Where the browser cannot, it reloads the mod from there on a click. */
export function FollowFolder({ game, mod: { name } }: { game: EditedGame; mod: ModInfo }): ReactNode {
  useModFolders();
  const folder = modFolderOf(game, name);
  const reload = (work: () => Promise<unknown>): void => attempt(`reload ${name}`, work);

  if (folder && folderHandleOf(folder.source)) {
    const { isFollowed, error, source } = folder;
    return (
      <>
        {error && (
          <span className="follow-error" role="img" title={error} aria-label={error}>
            <TriangleAlert />
          </span>
        )}
        <Tool
          label={`Follow the folder ${source.name}: show each file as soon as it is saved`}
          Icon={FolderSync}
          isOn={isFollowed}
          onClick={() => (isFollowed ? folder.stop() : reload(() => folder.reload(name)))}
        />
      </>
    );
  }
  if (folder?.source.gatherAgain) {
    const label = `Reload from the folder ${folder.source.name}`;
    return <Tool label={label} Icon={RefreshCw} onClick={() => reload(() => folder.reload(name))} />;
  }
  if (canPickFolder()) {
    const pick = async (): Promise<void> =>
      reloadMod(game, name, fromHandle(await window.showDirectoryPicker({ id: 'mod' })));
    return <Tool label={`Follow a folder for ${name}…`} Icon={FolderSync} onClick={() => reload(pick)} />;
  }
  return (
    <FileButton
      picks="folder"
      className="quiet icon"
      label={`Reload ${name} from a folder…`}
      onPick={(files) => reload(() => reloadMod(game, name, fromPicker(files)))}
    >
      <RefreshCw />
    </FileButton>
  );
}
