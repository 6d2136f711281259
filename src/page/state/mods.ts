// The page's way to a game's list of mods.

import { type Change, describeChange, type Mod, type ModInfo } from '../../core/mods/change';
import { isInDataFolder } from '../../core/mods/mod-paths';
import type { ListedMod } from '../../core/mods/stored-work';
import type { EditedGame } from '../../core/workspace/edited-game';
import { changeMods, keepAsMod, modFiles, unsavedAsMod } from '../../core/workspace/mod-list';
import { editing } from './edits';
import { workspace } from './workspace';
import { saveZip } from './zip-export';

/** Saves, settings and files outside a game are downloaded, and never go into a mod or an install. */
export const isModdable = (game: EditedGame, { file }: Change): boolean =>
  game.isGame && isInDataFolder(file, workspace.host.game);

export const switchMod = (game: EditedGame, name: string, isOn: boolean): Promise<boolean> =>
  changeMods(editing(), game, `switch ${name} ${isOn ? 'on' : 'off'}`, (mods) =>
    mods.map((mod) => (mod.name === name ? { ...mod, isOn } : mod)),
  );

export const removeMod = (game: EditedGame, name: string): Promise<boolean> =>
  changeMods(editing(), game, `remove the mod ${name}`, (mods) => mods.filter((mod) => mod.name !== name));

export const moveMod = (game: EditedGame, name: string, by: -1 | 1): Promise<boolean> =>
  changeMods(editing(), game, `move ${name} ${by < 0 ? 'up' : 'down'}`, (mods) => {
    const from = mods.findIndex((mod) => mod.name === name);
    const other: ListedMod | undefined = mods[from + by];
    return from < 0 || !other ? mods : mods.with(from, other).with(from + by, mods[from]);
  });

/** Resolves to the mod as its ZIP holds it, or to undefined if nothing was saved. Call it directly from a click. */
export async function saveMod(game: EditedGame, mod: Mod): Promise<Mod | undefined> {
  let held = mod.changes;
  const isSaved = await saveZip(`${mod.name}.zip`, async (session) => {
    const { items, notes } = await modFiles(editing(), game, mod);
    held = held.filter((change) => !notes.some((note) => note.startsWith(`${describeChange(change)}: `)));
    await session.add(items);
  });
  return isSaved ? { ...mod, changes: held } : undefined;
}

/** The mod joins the list only once its ZIP is saved. What the ZIP cannot hold stays among the user's changes. */
export async function saveChangesAsMod(game: EditedGame, info: ModInfo): Promise<boolean> {
  const saved = await saveMod(game, unsavedAsMod(game, info));
  return saved !== undefined && keepAsMod(editing(), game, saved);
}
