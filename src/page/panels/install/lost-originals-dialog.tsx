import type { ReactNode } from 'react';
import { ORIGINALS } from '../../../core/mods/install-record';
import type { Decisions } from '../../state/install';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';

/** Asks whether to go on without the originals of these files. */
export function LostOriginalsDialog({
  paths,
  answer,
}: {
  paths: string[];
  answer: (decisions?: Decisions) => void;
}): ReactNode {
  return (
    <Dialog
      title={`${countText(paths.length, 'original')} cannot be found`}
      action="Take as the original"
      onAction={() => answer(new Map(paths.map((path) => [path, 'original'])))}
      onClose={() => answer()}
    >
      <p>
        The copy of {paths.join(', and of ')} in {ORIGINALS} is missing or damaged. Nothing has been written yet.
      </p>
      <p>It is best to cancel, copy the file from the game’s disc or store into the game’s folder, and try again.</p>
      <p>Otherwise the file that is in the game’s folder now becomes the original, and any mods in it stay for good.</p>
    </Dialog>
  );
}
