import { countText } from '../../../../core/assets/count-text';

/** The first frames also pay for setting the stage, so they say little about the rest. */
const SETTLING_SECONDS = 5;

/** A rough estimate from the share that is done, or nothing while it is too early to tell. */
export function timeLeftText(share: number, elapsedSeconds: number): string | undefined {
  if (share <= 0 || share >= 1 || elapsedSeconds < SETTLING_SECONDS) return undefined;
  const seconds = Math.ceil((elapsedSeconds * (1 - share)) / share / 10) * 10;
  return `About ${seconds < 60 ? countText(seconds, 'second') : countText(Math.round(seconds / 60), 'minute')} left`;
}
