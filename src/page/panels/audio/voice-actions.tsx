import type { ReactNode } from 'react';
import { safeName, UniqueNames } from '../../../core/assets/names';
import { problemsFor } from '../../../core/assets/problem';
import { isLostClip } from '../../../core/exporters/losses';
import { attempt } from '../../state/notices';
import { saveFrom } from '../../state/save-part';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import type { Bank, VoiceLine } from './voice-lines';

function saveLines(name: string, { prefix, warnings }: Bank, lines: VoiceLine[]): void {
  const names = new UniqueNames();
  attempt('save the lines', () =>
    saveZip(name, async (zip) => {
      for (const [index, { file, clip }] of lines.entries()) {
        const path = names.claim(safeName(`${prefix}_${clip.name}.wav`));
        for (const problem of problemsFor(clip.name, warnings)) zip.report(problem.item ? path : file.name, problem);
        if (!isLostClip(clip, warnings))
          await zip.add([{ path, bytes: await workspace.run('action', (api) => api.wav(file, clip), zip.signal) }]);
        zip.progress(index + 1, lines.length);
      }
    }),
  );
}

export function VoiceActions({ bank, selected }: { bank: Bank; selected: VoiceLine[] }): ReactNode {
  if (selected.length === 0) return null;
  const { prefix, lines } = bank;
  const [{ file, clip }] = selected;
  return (
    <Actions>
      <SaveButton
        what="bank"
        title="Every line of this voice, as WAVs in a ZIP"
        onClick={() => saveLines(`${prefix}.zip`, bank, lines)}
      />
      {selected.length > 1 ? (
        <SaveButton
          what={`${selected.length} lines`}
          onClick={() => saveLines(`${prefix} lines.zip`, bank, selected)}
        />
      ) : (
        <SaveButton
          what="WAV"
          onClick={() => saveFrom(file, clip.name, `${prefix}_${clip.name}.wav`, (api) => api.wav(file, clip))}
        />
      )}
    </Actions>
  );
}
