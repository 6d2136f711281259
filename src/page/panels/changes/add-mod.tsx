import { PackagePlus } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { fromPicker } from '../../state/gather';
import { addModFrom } from '../../state/library';
import { FileButton } from '../common/file-button';
import '../common/menu.css';

export function AddModButton({ game }: { game: EditedGame }): ReactNode {
  const id = useId();
  const add = (files: File[]): void => addModFrom(fromPicker(files), game);
  return (
    <div className="menu-anchor">
      <button type="button" popoverTarget={id}>
        <PackagePlus /> Add a mod…
      </button>
      <div
        className="menu menu-group"
        id={id}
        popover="auto"
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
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
