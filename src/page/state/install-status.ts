import { changeKey, isSameChange, type Mod } from '../../core/mods/change';
import type { DataFolders } from '../../core/mods/mod-paths';
import { changesByFile } from '../../core/mods/stack';
import { modsToInstall } from '../../core/mods/stored-work';
import type { EditedGame } from '../../core/workspace/edited-game';

/** How the game's folder, as it was last seen, compares with what the viewer shows. */
export type InstallStatus =
  /** Neither has any change. */
  | 'untouched'
  | 'notInstalled'
  | 'installed'
  /** Other changes are installed than those that are shown. */
  | 'different'
  | 'interrupted'
  /** An installed file has its original bytes again, as after a store repairs the game. */
  | 'restored'
  /** Something else has changed an installed file. */
  | 'changed';

/** Whether two lists of mods make the same files, whatever their names. */
export function haveSameEffect(a: Mod[], b: Mod[]): boolean {
  const [ours, theirs] = [a, b].map((mods) => [...changesByFile(mods).values()].flat());
  const byKey = new Map(theirs.map((change) => [changeKey(change), change]));
  return (
    ours.length === theirs.length &&
    ours.every((change) => {
      const twin = byKey.get(changeKey(change));
      return twin && isSameChange(change, twin);
    })
  );
}

export function installStatusOf(
  game: Pick<EditedGame, 'work' | 'record' | 'statuses'>,
  layout: DataFolders,
): InstallStatus {
  const { record } = game;
  const [shown, statuses] = [modsToInstall(game, layout), [...game.statuses.values()]];
  if (record?.isFinished === false) return 'interrupted';
  if (!record?.mods.length) return shown.length > 0 ? 'notInstalled' : 'untouched';
  if (statuses.includes('changed')) return 'changed';
  if (statuses.includes('original')) return 'restored';
  return haveSameEffect(shown, record.mods) ? 'installed' : 'different';
}
