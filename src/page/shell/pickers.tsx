import { FilePlus2, FolderOpen } from 'lucide-react';
import { type ChangeEvent, createRef, type ReactNode } from 'react';
import { open } from '../state/library';
import { fromPicker } from './gather';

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

export function OpenButtons({ isProminent = false }: { isProminent?: boolean }): ReactNode {
  return (
    <>
      <button type="button" className={isProminent ? 'primary' : 'quiet'} onClick={() => folderInput.current?.click()}>
        <FolderOpen /> Open folder
      </button>
      <button type="button" className={isProminent ? undefined : 'quiet'} onClick={() => filesInput.current?.click()}>
        <FilePlus2 /> Open files
      </button>
    </>
  );
}
