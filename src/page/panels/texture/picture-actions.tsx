import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { safeName } from '../../../core/assets/names';
import type { LevelRef } from '../../../core/assets/pictures';
import type { Channels } from '../../../core/jobs/picture-jobs';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { attempt, notify } from '../../state/notices';
import { saveFrom } from '../../state/save-part';
import { savedName } from '../../state/saving';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import { viewName } from './picture-names';

interface PictureActionsProps {
  entry: FileEntry;
  /** The picture's name, within a dictionary. */
  item?: string;
  levels: LevelRef[];
  shownLevel: number;
  channels: Channels;
}

export function PictureActions({ entry, item, levels, shownLevel, channels }: PictureActionsProps): ReactNode {
  const encode = (level: LevelRef) => workspace.run('action', (api) => api.png(level, channels));
  const name = savedName(entry, 'png', viewName(item, levels[shownLevel].level, channels));

  async function copy(): Promise<void> {
    const png = encode(levels[shownLevel]).then((bytes) => new Blob([bytes], { type: 'image/png' }));
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
    notify('Copied the picture.');
  }

  const saveLevels = (): Promise<boolean> =>
    saveZip(savedName(entry, 'zip', viewName(item, 0, channels)), async (zip) => {
      for (const problem of await workspace.run('action', (api) => api.problemsOf(fileRef(entry))))
        zip.report(entry.name, problem);
      for (const [index, level] of levels.entries()) {
        const path = safeName(`${viewName(`${item ?? entry.name} level ${index}`, 0, channels)}.png`);
        await zip.add([{ path, bytes: await encode(level) }]);
      }
    });

  return (
    <Actions>
      <SaveButton
        what="PNG"
        title="This level, with the channels shown"
        onClick={() => saveFrom(fileRef(entry), item, name, (api) => api.png(levels[shownLevel], channels))}
      />
      <button type="button" onClick={() => attempt('copy the picture', copy)}>
        <Copy /> Copy
      </button>
      {levels.length > 1 && (
        <SaveButton
          what="all levels"
          title="A ZIP with one PNG a mip level, with the channels shown"
          onClick={() => attempt('save the levels', saveLevels)}
        />
      )}
    </Actions>
  );
}
