import { assetOf } from '../../assets/asset';
import { stemOf } from '../../assets/names';
import { describeProblem } from '../../assets/problem';
import { type FileEntry, fileRef } from '../../library/entry';
import { foreground } from '../../state/jobs';
import type { Cue } from '../../state/player';

export interface Voice {
  language: string;
  character: string;
}

export interface VoiceLine extends Cue {
  group?: number;
  line?: number;
  /** The same in every bank. */
  key: string;
}

/** `1_<group>_1_<character>_<line>` */
const CLIP_NAME = /^\d+_(\d+)_\d+_[a-z]+_(\d+)/i;

export const voiceOf = ({ name, parent }: FileEntry): Voice => ({
  language: parent?.name.toLowerCase() || 'unknown',
  character: stemOf(name).toLowerCase(),
});

export async function linesOf(bank: FileEntry, signal: AbortSignal): Promise<VoiceLine[]> {
  const file = fileRef(bank);
  const { contents } = await foreground.run((api) => api.open(file, 'near'), signal);
  if (contents.failure) throw new Error(describeProblem(contents.failure));
  return (assetOf(contents, 'sounds')?.clips ?? []).map((clip) => {
    const [, group, line] = CLIP_NAME.exec(clip.name)?.map(Number) ?? [];
    return { file, clip, group, line, key: group === undefined ? clip.name : `${group}.${line}` };
  });
}
