// Tells dropped mods from things to browse, and adds them to the game that they are for.
import { sameName } from '../../core/assets/names';
import { type Entry, walk } from '../../core/library/entry';
import { describeChange, fileKey } from '../../core/mods/change';
import { type ReadMod } from '../../core/mods/read-mod';
import { conflictsOf } from '../../core/mods/stack';
import { activeMods, type ListedMod } from '../../core/mods/stored-work';
import type { EditedGame } from '../../core/workspace/edited-game';
import {
  addMod,
  archivesIn,
  changeMods,
  hasManifest as hasModManifest,
  isModFor,
  readModFor,
} from '../../core/workspace/mod-list';
import { editing } from './edits';
import { attempt, notify, offer } from './notices';
import { useRoute } from './route';
import type { Source } from './sources';
import { ModFolder, setModFolder } from './watch';
import { workspace } from './workspace';

export const hasManifest = (root: Entry): boolean => hasModManifest(root, workspace.host.game);

/** The open games, starting with the selected one. A mod that is open as files has a game's folders too, but is left out. */
export function openGames(): EditedGame[] {
  const { entry } = walk(workspace.tree, useRoute.getState().path);
  const selected = workspace.editing?.gameOf(entry);
  return [...(workspace.editing?.games.values() ?? [])]
    .filter((game) => game.isGame && archivesIn(game.top) > 0 && !hasManifest(game.top))
    .sort((a, b) => Number(b === selected) - Number(a === selected));
}

/** The game that `root` is a mod of. What has as many archives as an open game is another game, whatever their names. */
export const gameForMod = (root: Entry, games = openGames()): EditedGame | undefined =>
  games.find((game) => (hasManifest(root) || archivesIn(root) < archivesIn(game.top)) && isModFor(game, root));

const andOthers = (others: number): string =>
  others > 0 ? ` There ${others > 1 ? 'are' : 'is'} ${others} more under Changes.` : '';

function warningsOf(game: EditedGame, { mod, notes }: ReadMod): string[] {
  const conflicts = conflictsOf(activeMods(game.work))
    .filter(({ winner, loser }) => [winner, loser].includes(mod.name))
    .map(({ change, winner, loser }) => `“${winner}” overrides “${loser}” in ${describeChange(change)}.`);
  const faults = [...new Set(mod.changes.map(fileKey))].flatMap((key) => game.shown.files.get(key)?.faults ?? []);
  return [
    faults.length > 0 && `It cannot be installed. ${faults[0]}`,
    mod.changes.length === 0 && 'It changes nothing yet.',
    conflicts.length > 0 && `Conflict: ${conflicts[0]}${andOthers(conflicts.length - 1)}`,
    notes.length > 0 && `${notes.slice(0, 2).join(' ')}${andOthers(notes.length - 2)}`,
  ].filter((warning) => warning !== false);
}

/** Adds `root` to the game's mods, and tells the user. `openAsFiles` is what they can have instead. */
export async function takeMod(game: EditedGame, root: Entry, source: Source, openAsFiles: () => void): Promise<void> {
  const folder = source.isFolder ? new ModFolder(game, source) : undefined;
  const read = await (folder ? folder.read(root, source.files) : readModFor(game, root));
  const { name, changes } = read.mod;
  // A folder that changes nothing is added all the same, because the user may be about to paint in it.
  if (changes.length === 0 && !folder) {
    notify(
      [`${source.name} changes nothing in ${game.top.name}, so it is opened as files.`, ...read.notes.slice(0, 2)].join(
        ' ',
      ),
      read.notes.length > 0,
    );
    return openAsFiles();
  }

  const isIt = (mod: ListedMod): boolean => sameName(mod.name, name);
  const replaced = game.work.mods.find(isIt);
  setModFolder(game, name);
  await addMod(editing(), game, read);
  setModFolder(game, name, folder);
  void source.settled.then(() => folder?.follow(name));

  const warnings = warningsOf(game, read);
  const takeBack = (): void =>
    attempt(`open ${source.name}`, async () => {
      setModFolder(game, name);
      await changeMods(editing(), game, `remove the mod ${name}`, (mods) =>
        mods.flatMap((mod) => (isIt(mod) ? (replaced ?? []) : mod)),
      );
      openAsFiles();
    });
  offer(
    [
      replaced
        ? `Replaced the mod “${name}” of ${game.top.name} with this one. Undo brings the earlier one back.`
        : `Added the mod “${name}” to ${game.top.name}.`,
      ...warnings,
    ].join(' '),
    'Open as files instead',
    takeBack,
    {
      stays: warnings.length > 0 || replaced !== undefined,
    },
  );
}
