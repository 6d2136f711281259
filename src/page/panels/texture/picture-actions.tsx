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
import { CHANNEL_NAMES } from './picture-canvas';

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
  const shown = CHANNEL_NAMES.filter((channel) => channels[channel]);
  const shownText = shown.length < 4 && shown.map((channel) => channel[0].toUpperCase()).join('');
  const nameOf = (index: number): string =>
    savedName(entry, 'png', [item, index > 0 && `level ${index}`, shownText].filter(Boolean).join(' '));

  async function copy(): Promise<void> {
    const png = encode(levels[shownLevel]).then((bytes) => new Blob([bytes], { type: 'image/png' }));
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
    notify('Copied the picture.');
  }

  const saveLevels = (): Promise<boolean> =>
    saveZip(savedName(entry, 'zip', item), async (zip) => {
      for (const problem of await workspace.run('action', (api) => api.problemsOf(fileRef(entry))))
        zip.report(entry.name, problem);
      for (const [index, level] of levels.entries()) {
        await zip.add([{ path: safeName(`${item ?? entry.name} level ${index}.png`), bytes: await encode(level) }]);
      }
    });

  return (
    <Actions>
      <button type="button" onClick={() => attempt('copy the picture', copy)}>
        <Copy /> Copy
      </button>
      {levels.length > 1 && (
        <SaveButton
          what="all levels"
          title="A ZIP with one PNG a mip level"
          onClick={() => attempt('save the levels', saveLevels)}
        />
      )}
      <SaveButton
        what="PNG"
        title="This level, with the channels shown"
        onClick={() =>
          saveFrom(fileRef(entry), item, nameOf(shownLevel), (api) => api.png(levels[shownLevel], channels))
        }
      />
    </Actions>
  );
}
