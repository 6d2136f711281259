import type { ReactNode } from 'react';
import { safeName, UniqueNames } from '../../../core/assets/names';
import { problemsFor } from '../../../core/assets/problem';
import { isLostClip } from '../../../core/exporters/losses';
import type { FileEntry } from '../../../core/library/entry';
import { addStars } from '../../state/collection';
import { attempt } from '../../state/notices';
import { saveFrom } from '../../state/save-part';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import type { MenuItem } from '../common/context-menu';
import { countText } from '../common/format';
import { starItem } from '../common/star';
import { type Bank, readBank, type VoiceLine } from './voice-lines';

/** Without `ids`, saves every line. The banks are read now, so a line that was replaced is saved as it now is. */
function saveLines(name: string, files: FileEntry[], ids?: ReadonlySet<string>): void {
  const names = new UniqueNames();
  attempt('save the lines', () =>
    saveZip(name, async (zip) => {
      const banks = await Promise.all(files.map((file) => readBank(file, zip.signal)));
      const wanted = banks.flatMap((bank) =>
        bank.lines.filter(({ id }) => ids?.has(id) ?? true).map((line) => ({ ...bank, ...line })),
      );
      for (const [index, { file, clip, prefix, warnings }] of wanted.entries()) {
        const path = names.claim(safeName(`${prefix}_${clip.name}.wav`));
        for (const problem of problemsFor(clip.name, warnings)) zip.report(problem.item ? path : file.name, problem);
        if (!isLostClip(clip, warnings))
          await zip.add([{ path, bytes: await workspace.run('action', (api) => api.wav(file, clip), zip.signal) }]);
        zip.progress(index + 1, wanted.length);
      }
    }),
  );
}

const saveLine = ({ file, clip }: VoiceLine, prefix: string): void =>
  saveFrom(file, clip.name, `${prefix}_${clip.name}.wav`, (api) => api.wav(file, clip));

export function starLines(files: FileEntry[], ids: ReadonlySet<string>): void {
  attempt('star the lines', async () => {
    const banks = await Promise.all(files.map((file) => readBank(file)));
    addStars(banks.flatMap(({ lines }) => lines.flatMap(({ id, thing }) => (ids.has(id) ? thing : []))));
  });
}

/** The menu of a picked line acts on all the picked lines, in whichever voice they are. */
export function lineMenu(
  line: VoiceLine,
  prefix: string,
  picked: ReadonlySet<string>,
  pickedFrom: FileEntry[],
): MenuItem[] {
  if (picked.size < 2 || !picked.has(line.id))
    return [starItem([line.thing]), { label: 'Save WAV', run: () => saveLine(line, prefix) }];
  const count = countText(picked.size, 'line');
  return [
    { label: `Star ${count}`, run: () => starLines(pickedFrom, picked) },
    { label: `Save ${count}`, run: () => saveLines('voice lines.zip', pickedFrom, picked) },
  ];
}

interface VoiceActionsProps {
  bank: Bank;
  /** The line in the player, if the list shows it. */
  line?: VoiceLine;
  picked: ReadonlySet<string>;
  /** The banks that the picked lines are in. */
  pickedFrom: FileEntry[];
}

export function VoiceActions({ bank: { entry, prefix }, line, picked, pickedFrom }: VoiceActionsProps): ReactNode {
  const isOneVoice = pickedFrom.every((file) => file === entry);
  return (
    <Actions>
      {picked.size > 0 && (
        <SaveButton
          what={countText(picked.size, 'line')}
          title="The picked lines, as WAVs in a ZIP"
          onClick={() => saveLines(`${isOneVoice ? prefix : 'voice'} lines.zip`, pickedFrom, picked)}
        />
      )}
      {line && <SaveButton what="WAV" title={line.clip.name} onClick={() => saveLine(line, prefix)} />}
      {entry && (
        <SaveButton
          what="bank"
          title="Every line of this voice, as WAVs in a ZIP"
          onClick={() => saveLines(`${prefix}.zip`, [entry])}
        />
      )}
    </Actions>
  );
}
