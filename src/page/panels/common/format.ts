import { countText, numberText } from '../../../core/assets/count-text';

export { countText, numberText };

const UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

export function sizeText(bytes: number): string {
  const unit = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** unit;
  return `${value.toFixed(unit > 0 && value < 100 ? 1 : 0)} ${UNITS[unit]}`;
}

/** "3 of 98 clips", or "98 clips" if they all are shown. */
export const shareText = (shown: number, count: number, noun: string): string =>
  `${shown < count ? `${numberText(shown)} of ` : ''}${countText(count, noun)}`;
