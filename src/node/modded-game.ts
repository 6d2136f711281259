// A game on disk with the mods that are installed in it. It edits and installs through the same code as the page.

import type { Stats } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { type Entry, filesUnder } from '../core/library/entry';
import { INSTALL_FOLDER } from '../core/library/game-layout';
import { TEMPORARY } from '../core/mods/install-record';
import { memoryStorage } from '../core/mods/memory-storage';
import type { EditedGame } from '../core/workspace/edited-game';
import { Editing } from '../core/workspace/editing';
import { archivesIn, hasManifest } from '../core/workspace/mod-list';
import type { Workspace } from '../core/workspace/workspace';
import { MASHED_LAYOUT } from '../games/mashed/install/installation';
import { DiskWorkspace } from './disk-workspace';
import { DiskGameFolder } from './game-folder';
import { withLock } from './game-lock';
import { FolderWalk } from './walk';

export interface ModdedGame {
  editing: Editing;
  /** Its list of mods starts as those that are installed. */
  game: EditedGame;
  folder: DiskGameFolder;
  /** Reads a folder, ZIP or file beside the game, such as a mod. */
  readRoot(this: void, path: string): Promise<Entry>;
}

/** The files at `path`, as if it had been dropped on the page. A mod or a game must not be read with files missing. */
function picked(path: string, isWanted?: (path: string, stats: Stats) => boolean) {
  const [top, disk] = [resolve(path), new FolderWalk()];
  disk.add(top, isWanted);
  const fault = disk.skipped.at(0);
  if (fault) throw new Error(`${fault.path === top ? path : fault.path}: ${fault.reason}.`);
  if (disk.files.size === 0) throw new Error(`${path}: there are no files in it.`);
  const pathOf = (file: string): string => [basename(top) || 'root', ...relative(top, file).split(sep)].join('/');
  return Array.from(disk.files.values(), (file) => ({ path: pathOf(file.path).replace(/\/$/, ''), file }));
}

/** Opens the game at `path` for `work`. With `write`, no other run of the command changes it meanwhile. */
export async function withGame<Result>(
  path: string,
  access: 'read' | 'write',
  work: (game: ModdedGame) => Promise<Result>,
): Promise<Result> {
  const top = resolve(path);
  const folder = new DiskGameFolder(top);
  const notGame = new Error(
    `${path} is not a game’s folder. Give the one that has ${MASHED_LAYOUT.dataFolders[0]} in it. From a disc or an installer, "extract --installed" makes one.`,
  );
  if (!(await folder.list(MASHED_LAYOUT.dataFolders[0]))) throw notGame;

  // Other folders in the game's, such as one of downloaded mods, are not opened.
  const own = [...MASHED_LAYOUT.dataFolders, INSTALL_FOLDER].map((name) => folder.locate(name).onDisk);
  const temporary = folder.locate(TEMPORARY).onDisk;
  const isOwn = (next: string, stats: Stats): boolean =>
    next !== temporary && (dirname(next) !== top || stats.isFile() || own.includes(next));
  async function open(): Promise<Result> {
    const storage = memoryStorage();
    const workspace = new DiskWorkspace(storage);
    const editing = (workspace.editing = new Editing(workspace as Workspace, storage));
    editing.showsChanges = false;
    try {
      const { roots } = await workspace.open(picked(path, isOwn));
      const game = editing.games.get(roots[0].path);
      if (!game?.isInstallable) throw notGame;
      if (archivesIn(game.top) === 0 || hasManifest(game.top, MASHED_LAYOUT))
        throw new Error(`${path} is a mod, not a game. Give the game’s folder first, and the mods after it.`);
      if (game.error) throw new Error(game.error);
      const readRoot = async (other: string): Promise<Entry> => {
        const root = (await workspace.roots.read(picked(other))).at(0);
        if (!root) throw new Error(`${other}: there are no files in it.`);
        if (archivesIn(root) > archivesIn(game.top) && !hasManifest(root, MASHED_LAYOUT))
          throw new Error(
            `${other} has more archives than ${path}. Give the game’s folder first, and the mods after it.`,
          );
        // A model's pictures go to the dictionaries that the game has with the earlier mods applied.
        if (filesUnder(root).some(({ name }) => /\.glb$/i.test(name))) await editing.showOnce(game);
        return root;
      };
      return await work({ editing, game, folder, readRoot });
    } finally {
      await workspace.stop();
    }
  }
  return access === 'write' ? withLock(folder, open) : open();
}
