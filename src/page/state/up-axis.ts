import { UP_AXES, type UpAxis } from '../../core/assets/arrangement';
import { type Entry, lineage } from '../../core/library/entry';
import { installationOf } from '../../games/mashed/install/installation';
import { useSettings } from './settings';

/** Mashed's own models all have Y up. */
export const hasKnownUp = (entry: Entry): boolean =>
  installationOf(entry) !== undefined || lineage(entry).some(({ name }) => /\.piz$/i.test(name));

/** A game's models agree on what is up, so one choice holds for everything in a folder or archive that was opened. */
const lineOf = (entry: Entry, up: UpAxis): string => `${entry.path.split('/')[0]}/${up}`;

export const useUpAxis = (entry: Entry): UpAxis =>
  useSettings(({ upAxes }) => {
    // Two tabs may each have stored a choice, and the later one holds.
    const chosen = upAxes
      .split('\n')
      .map((line) => UP_AXES.find((up) => line === lineOf(entry, up)))
      .findLast(Boolean);
    return chosen && !hasKnownUp(entry) ? chosen : 'Y';
  });

export function setUpAxis(entry: Entry, up: UpAxis): void {
  const own = new Set(['', ...UP_AXES.map((axis) => lineOf(entry, axis))]);
  useSettings.setState(({ upAxes }) => ({
    upAxes: [...upAxes.split('\n').filter((line) => !own.has(line)), lineOf(entry, up)].join('\n'),
  }));
}
