import type { ReactNode } from 'react';
import { safeName, UniqueNames } from '../../assets/names';
import { background } from '../../state/jobs';
import { attempt } from '../../state/notices';
import { save } from '../../state/saving';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import type { Bank, VoiceLine } from './voice-lines';

function saveLines(name: string, prefix: string, lines: VoiceLine[]): void {
  const names = new UniqueNames();
  attempt('save the lines', () =>
    saveZip(name, async (zip) => {
      for (const [index, { file, clip }] of lines.entries()) {
        await zip.add([
          {
            path: names.claim(safeName(`${prefix}_${clip.name}.wav`)),
            bytes: await background.run((api) => api.wav(file, clip), zip.signal),
          },
        ]);
        zip.progress(index + 1, lines.length);
      }
    }),
  );
}

export function VoiceActions({ bank: { prefix, lines }, selected }: { bank: Bank; selected: VoiceLine[] }): ReactNode {
  if (selected.length === 0) return null;
  const [{ file, clip }] = selected;
  return (
    <Actions>
      <SaveButton
        what="bank"
        title="Every line of this voice, as WAVs in a ZIP"
        onClick={() => saveLines(`${prefix}.zip`, prefix, lines)}
      />
      {selected.length > 1 ? (
        <SaveButton
          what={`${selected.length} lines`}
          onClick={() => saveLines(`${prefix} lines.zip`, prefix, selected)}
        />
      ) : (
        <SaveButton what="WAV" onClick={() => save(`${prefix}_${clip.name}.wav`, (api) => api.wav(file, clip))} />
      )}
    </Actions>
  );
}
