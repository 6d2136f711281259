import { FilePlus2, FolderOpen } from 'lucide-react';
import { type ChangeEvent, createRef, type ReactNode } from 'react';
import { fromPicker } from '../state/gather';
import { open } from '../state/library';

const folderInput = createRef<HTMLInputElement>();
const filesInput = createRef<HTMLInputElement>();

function openPicked({ target }: ChangeEvent<HTMLInputElement>): void {
  if (target.files) open(fromPicker(target.files));
  // Otherwise picking the same folder again would not count as a change.
  target.value = '';
}

/** `showDirectoryPicker` would refuse Program Files, where the game lives. */
export function Pickers(): ReactNode {
  return (
    <>
      <input
        hidden
        type="file"
        data-testid="open-folder"
        ref={folderInput}
        onChange={openPicked}
        {...{ webkitdirectory: '' }}
      />
      <input hidden type="file" data-testid="open-files" ref={filesInput} onChange={openPicked} multiple />
    </>
  );
}

export const pickFolder = (): void => folderInput.current?.click();
export const pickFiles = (): void => filesInput.current?.click();

export function OpenButtons({ isProminent = false }: { isProminent?: boolean }): ReactNode {
  return (
    <>
      <button type="button" className={isProminent ? 'primary' : 'quiet'} onClick={pickFolder}>
        <FolderOpen /> Open folder
      </button>
      <button type="button" className={isProminent ? undefined : 'quiet'} onClick={pickFiles}>
        <FilePlus2 /> Open files
      </button>
    </>
  );
}
