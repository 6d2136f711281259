// Installs where the page cannot write: into a ZIP that the user unpacks over the game's folder.
import type { Bytes } from '../../core/assets/address';
import type { PickedFile } from '../../core/library/build-tree';
import { INSTALL_FOLDER } from '../../core/library/game-layout';
import type { Mod } from '../../core/mods/change';
import type { InstallResult } from '../../core/mods/install';
import { DISPLACED, encodeRecord, RECORD_PATH } from '../../core/mods/install-record';
import { isInDataFolder } from '../../core/mods/mod-paths';
import type { EditedGame } from '../../core/workspace/edited-game';
import { textItem } from '../../core/workspace/export-session';
import { readBackupFor } from '../../core/workspace/mod-list';
import { workspace } from './workspace';
import { saveZip } from './zip-export';

export interface SavedZip {
  name: string;
  /** What is installed once it is unpacked. */
  mods: Mod[];
  /** Unpacking cannot delete anything. */
  toDelete: string[];
}

const DELETE_LIST = 'Delete by hand.txt';

/** A ZIP holds all that has differed from the opened folder so far, so it is right whether or not earlier ones were unpacked. */
async function contentsOf({ folder }: EditedGame, { record }: InstallResult) {
  const changed = [...folder.changed.values()];
  // The worker takes the bytes that it is given, and the folder still needs them.
  const items = changed.flatMap(({ path, bytes }) => (bytes ? { path, bytes: bytes.slice() } : []));
  const toDelete = changed
    .filter(({ path, bytes }) => !bytes && isInDataFolder(path, workspace.host.game))
    .map(({ path }) => path);
  if (record.mods.length === 0) {
    items.push({ path: RECORD_PATH, bytes: encodeRecord(record) });
    const keeps = (await folder.list(DISPLACED)) ? `, once you have taken what you want from ${DISPLACED}` : '';
    toDelete.push(`the folder ${INSTALL_FOLDER}${keeps}`);
  }
  const lines = ['After unpacking, delete these from the game’s folder:', '', ...toDelete, DELETE_LIST, ''];
  return { items: toDelete.length > 0 ? [...items, textItem(DELETE_LIST, lines.join('\r\n'))] : items, toDelete };
}

/**
 * `install` installs into `game.folder`, which is in memory. Nothing on disk changes, so the game goes on showing what
 * was last seen there. Call it directly from a click.
 */
export async function saveInstallZip(
  game: EditedGame,
  name: string,
  install: () => Promise<InstallResult>,
): Promise<SavedZip | undefined> {
  const { record, folder } = game;
  const [statuses, changed] = [new Map(game.statuses), new Map(folder.changed)];
  const restore = <Value>(map: Map<string, Value>, earlier: Map<string, Value>): void => {
    map.clear();
    for (const [key, value] of earlier) map.set(key, value);
  };

  let installing: Promise<InstallResult> | undefined;
  let zip: SavedZip | undefined;
  const isSaved = await saveZip(name, async (session) => {
    const result = await (installing = install());
    const { items, toDelete } = await contentsOf(game, result);
    await session.add(items);
    zip = { name, mods: result.record.mods, toDelete };
  });
  if (!installing) return undefined;
  // Cancel does not wait for the install.
  await installing.catch(() => undefined);

  game.record = record;
  restore(game.statuses, statuses);
  if (!isSaved) restore(folder.changed, changed);
  workspace.announce('tree');
  return isSaved ? zip : undefined;
}

/** The game's files in a backup ZIP that version 1.1.0 saved, by their paths. */
export async function readBackup(game: EditedGame, zip: PickedFile): Promise<Map<string, Bytes>> {
  const [root] = await workspace.roots.read([zip]);
  return readBackupFor(game, root);
}
