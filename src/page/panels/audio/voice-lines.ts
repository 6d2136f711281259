import { assetOf } from '../../../core/assets/asset';
import { itemNames, stemOf } from '../../../core/assets/names';
import { describeProblem, type Problem } from '../../../core/assets/problem';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import type { Thing } from '../../state/collection-items';
import type { PlayableClip } from '../../state/player';
import { workspace } from '../../state/workspace';

export interface Voice {
  language: string;
  character: string;
}

export interface VoiceLine extends PlayableClip {
  group?: number;
  line?: number;
  /** Identifies the line in every bank, so that it can be found in another voice. It is in lower case. */
  key: string;
  /** Identifies the line among those of all voices. */
  id: string;
  thing: Thing;
}

/** `1_<group>_1_<character>_<line>` */
const CLIP_NAME = /^\d+_(\d+)_\d+_[a-z]+_(\d+)/i;

export const voiceOf = ({ name, parent }: FileEntry): Voice => ({
  language: parent?.name.toLowerCase() || 'unknown',
  character: stemOf(name).toLowerCase(),
});

export const lineId = ({ language, character }: Voice, key: string): string => `${language}/${character}/${key}`;

export interface Bank {
  /** The file that the lines were read from. */
  entry?: FileEntry;
  /** The start of the names of files that are saved from this bank. */
  prefix: string;
  lines: VoiceLine[];
  warnings: Problem[];
}

export async function readBank(entry: FileEntry, signal?: AbortSignal): Promise<Bank> {
  const file = fileRef(entry);
  const { contents } = await workspace.run('selection', (api) => api.open(file, 'near'), signal);
  if (contents.failure) throw new Error(describeProblem(contents.failure));
  const voice = voiceOf(entry);
  const takes = new Map<string, number>();
  const clips = assetOf(contents, 'sounds')?.clips ?? [];
  const items = itemNames(clips);
  const lines = clips.map((clip, index) => {
    const [, group, line] = CLIP_NAME.exec(clip.name)?.map(Number) ?? [];
    const name = group === undefined ? clip.name.toLowerCase() : `${group}.${line}`;
    const take = (takes.get(name) ?? 0) + 1;
    takes.set(name, take);
    const key = take > 1 ? `${name} (${take})` : name;
    const thing: Thing = { kind: 'sound', path: entry.path, item: items[index] };
    return { file, clip, group, line, key, id: lineId(voice, key), thing };
  });
  return { entry, prefix: `${voice.language}_${voice.character}`, lines, warnings: contents.warnings };
}
