import { assetOf } from '../../../core/assets/asset';
import { itemNames, sameName } from '../../../core/assets/names';
import { numberedName } from '../../../core/assets/sounds';
import type { PlayableClip } from '../../state/player';
import type { Version } from './use-versions';

/** The clip that a change names, and its `?item=`. */
export function clipIn(version: Version | undefined, name: string): (PlayableClip & { item: string }) | undefined {
  const clips = (version?.contents && assetOf(version.contents, 'sounds')?.clips) ?? [];
  const index = clips.findIndex((clip, at) => sameName(numberedName(clip, at), name));
  return version?.file && index >= 0
    ? { file: version.file, clip: clips[index], item: itemNames(clips)[index] }
    : undefined;
}
