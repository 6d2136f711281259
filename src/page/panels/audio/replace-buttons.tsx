import { FolderInput, Replace } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Clip } from '../../../core/assets/sounds';
import { SOUND_EXTENSIONS } from '../../../core/importers/clip-files';
import type { FileEntry } from '../../../core/library/entry';
import { isEditable } from '../../state/edits';
import { pauseAt, playhead, usePlayer } from '../../state/player';
import { Actions } from '../common/actions';
import { FileButton } from '../common/file-button';
import { ClipDialog } from './clip-dialog';
import type { ClipRequest } from './clip-offers';

/** One file replaces the clip at `index`. Several, or a folder, are matched to the clips by name. */
export function ReplaceButtons({ bank, clips, index }: { bank: FileEntry; clips: Clip[]; index: number }): ReactNode {
  const [request, setRequest] = useState<ClipRequest>();
  if (!isEditable(bank)) return null;

  function open(files: File[], target?: number): void {
    pauseAt(usePlayer.getState().cue, playhead());
    setRequest({ bank, clips, files, target });
  }

  return (
    <>
      <Actions isSecondary>
        <FileButton
          accept={SOUND_EXTENSIONS.join()}
          picks="several"
          onPick={(files) => open(files, files.length === 1 ? index : undefined)}
        >
          <Replace /> Replace…
        </FileButton>
        {clips.length > 1 && (
          <FileButton picks="folder" onPick={open}>
            <FolderInput /> Import a folder…
          </FileButton>
        )}
      </Actions>
      {request && <ClipDialog request={request} onClose={() => setRequest(undefined)} />}
    </>
  );
}
