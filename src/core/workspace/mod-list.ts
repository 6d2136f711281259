// What the user can do to a game's list of mods.

import type { Bytes } from '../assets/address';
import { baseName, sameName, UniqueNames } from '../assets/names';
import type { Entry } from '../library/entry';
import { isFile } from '../library/entry';
import type { GameLayout } from '../library/game-layout';
import { changeKey, isSameChange, type Mod, type ModInfo, MY_CHANGES } from '../mods/change';
import { RECORD_PATH } from '../mods/install-record';
import { MOD_MANIFEST } from '../mods/mod-manifest';
import { isInDataFolder } from '../mods/mod-paths';
import { looksLikeMod, modFilesOf, type ReadMod, readMod } from '../mods/read-mod';
import { changesByFile } from '../mods/stack';
import type { ListedMod, StoredWork } from '../mods/stored-work';
import { isSameJson } from '../mods/stored-work';
import { type WrittenMod, writeMod } from '../mods/write-mod';
import type { EditedGame } from './edited-game';
import type { Editing, StepOptions } from './editing';
import { filesOnDisk } from './mod-tools';

/** Whether a folder, ZIP or file that has just been dropped is meant as a mod of `game`. */
export function isModFor(game: EditedGame, root: Entry): boolean {
  const { game: layout, layout: paths } = game.modTools;
  return game.isGame && looksLikeMod(modFilesOf(root, layout), layout, paths, game.originals.size);
}

export const hasManifest = (root: Entry, game: GameLayout): boolean =>
  modFilesOf(root, game).some(({ path }) => sameName(path, MOD_MANIFEST));

export const archivesIn = (top: Entry): number =>
  [...filesOnDisk(top).values()].filter(({ archive }) => archive?.repacking).length;

/** `root` comes from `Workspace.roots.read`. */
export async function readModFor(game: EditedGame, root: Entry): Promise<ReadMod> {
  const tools = game.modTools;
  const read = await readMod(root.name, modFilesOf(root, tools.game), tools);
  if (read.hasOwnName || !isFile(root)) return read;
  // Unrelated mods are passed round under one file name, such as City.piz, so that name alone replaces no other mod.
  const names = new UniqueNames();
  for (const { name, changes } of game.work.mods) {
    if (isSameJson(changes, read.mod.changes)) return { ...read, mod: { ...read.mod, name } };
    names.claim(name);
  }
  return { ...read, mod: { ...read.mod, name: names.claim(read.mod.name) } };
}

/** The game's files in a backup ZIP that version 1.1.0 saved, by their paths. `root` is as for `readModFor`. */
export async function readBackupFor(game: EditedGame, root: Entry): Promise<Map<string, Bytes>> {
  const tools = game.modTools;
  const files = modFilesOf(root, tools.game);
  if (files.some(({ path }) => sameName(path, MOD_MANIFEST) || sameName(path, RECORD_PATH)))
    throw new Error(`${root.name} is a mod or an install, not a backup.`);
  const backup = new Map<string, Bytes>();
  for (const { path, file } of files) {
    const known = tools.layout.sourceOf({ file: path })?.target.file ?? tools.layout.uniqueFile(baseName(path));
    if (known) backup.set(known, await tools.bytesOf(file));
  }
  if (backup.size === 0) throw new Error(`${root.name} holds none of this game’s files.`);
  return backup;
}

/** A mod takes the place of one of the same name, and otherwise goes on top. */
function withMod(work: StoredWork, mod: ListedMod): StoredWork {
  const place = work.mods.findIndex(({ name }) => sameName(name, mod.name));
  return { ...work, mods: place < 0 ? [...work.mods, mod] : work.mods.with(place, mod) };
}

export const addMod = (
  editing: Editing,
  game: EditedGame,
  { mod, contents, notes }: ReadMod,
  options?: StepOptions,
): Promise<boolean> =>
  editing.step(
    game,
    `add the mod ${mod.name}`,
    (work) => ({ work: withMod(work, { ...mod, isOn: true, notes }), contents }),
    options,
  );

/** For switching mods on and off, ordering them and removing them. */
export const changeMods = (
  editing: Editing,
  game: EditedGame,
  label: string,
  change: (mods: ListedMod[]) => ListedMod[],
): Promise<boolean> => editing.step(game, label, (work) => ({ work: { ...work, mods: change(work.mods) } }));

/** The files of a mod, for a ZIP. */
export const modFiles = async (
  editing: Editing,
  game: EditedGame,
  { name, description, author, version, changes }: Mod,
): Promise<WrittenMod> =>
  writeMod(
    { name, description, author, version, game: game.edition, changes },
    await editing.store.contentsFor(changes),
    game.modTools,
  );

/** The user's unsaved work as a mod. Under the name of one in the list, it is added to that one. */
export function unsavedAsMod({ work, modTools }: EditedGame, info: ModInfo): Mod {
  const name = info.name.trim();
  if (!name || sameName(name, MY_CHANGES)) throw new Error('A mod needs a name of its own.');
  const earlier = work.mods.find((mod) => sameName(mod.name, name))?.changes ?? [];
  const own = work.unsaved.filter(({ file }) => isInDataFolder(file, modTools.game));
  return { ...info, name, changes: [...changesByFile([{ changes: earlier }, { changes: own }]).values()].flat() };
}

/** Once a mod made by `unsavedAsMod` is saved, it joins the list, on top, and its changes are no longer unsaved. */
export function keepAsMod(editing: Editing, game: EditedGame, mod: Mod): Promise<boolean> {
  const saved = new Map(mod.changes.map((change) => [changeKey(change), change]));
  return editing.step(game, `save the mod ${mod.name}`, (work) => {
    const unsaved = work.unsaved.filter((change) => {
      const twin = saved.get(changeKey(change));
      return !twin || !isSameChange(change, twin);
    });
    const mods = [...work.mods.filter(({ name }) => !sameName(name, mod.name)), { ...mod, isOn: true, notes: [] }];
    return { work: { ...work, mods, unsaved } };
  });
}
