import { PackagePlus } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { addMod, readModFor } from '../../../core/workspace/mod-list';
import { editing } from '../../state/edits';
import { attempt } from '../../state/notices';
import { workspace } from '../../state/workspace';
import { FileButton } from '../common/file-button';
import '../edit/edit.css';

export function AddModButton({ game }: { game: EditedGame }): ReactNode {
  const id = useId();
  function add(files: File[]): void {
    const picked = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    attempt('add the mod', async () => {
      for (const root of await workspace.readRoots(picked)) await addMod(editing(), game, await readModFor(game, root));
    });
  }
  return (
    <div className="menu-anchor">
      <button type="button" popoverTarget={id}>
        <PackagePlus /> Add a mod…
      </button>
      <div className="menu" id={id} popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
        <FileButton accept=".zip,.piz" picks="several" onPick={add}>
          From a ZIP…
        </FileButton>
        <FileButton picks="folder" onPick={add}>
          From a folder…
        </FileButton>
      </div>
    </div>
  );
}
