import type { LevelRef } from '../../../core/assets/pictures';
import type { Channels } from '../../../core/jobs/picture-jobs';

export const CHANNEL_NAMES = ['red', 'green', 'blue', 'alpha'] as const;

/**
 * The part of a saved name that tells one view of a picture from another, such as `road level 2 RGB` or `palette 3`.
 * A picture as it first opens needs only its own name.
 */
export function viewName(item: string | undefined, level: LevelRef['level'], channels: Channels): string {
  const shown = CHANNEL_NAMES.filter((channel) => channels[channel]).map((channel) => channel[0].toUpperCase());
  const variant =
    typeof level === 'number'
      ? [level > 0 && `level ${level}`]
      : [
          level.paletteRow > 0 && `palette ${level.paletteRow}`,
          level.shows === 'semiTransparent' && 'semi-transparency',
        ];
  return [item, ...variant, shown.length < 4 && (shown.join('') || 'no channels')].filter(Boolean).join(' ');
}
