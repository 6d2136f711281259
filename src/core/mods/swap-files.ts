// Chromium writes to a swap file beside the real one, and renames it at the end. If Chromium is killed, the swap file stays.
import { folderOf, joinPath } from '../assets/names';
import { INSTALL_FOLDER } from '../library/game-layout';
import type { GameFolder } from './game-folder';
import { DISPLACED, type InstallRecord, ORIGINALS } from './install-record';

export const SWAP_SUFFIX = /(\.\d+)?\.crswap$/;

/** Removes the swap files in the install's own folder, and those of the game's files that `record` names. */
export async function removeSwapFiles(folder: GameFolder, record: InstallRecord | undefined): Promise<void> {
  const ownPlaces = [INSTALL_FOLDER, ORIGINALS, DISPLACED];
  const recorded = new Set(record?.files.map(({ path }) => path.toLowerCase()));
  for (const place of new Set([...ownPlaces, ...Array.from(recorded, folderOf)]))
    for (const name of (await folder.list(place)) ?? []) {
      if (!SWAP_SUFFIX.test(name)) continue;
      const path = joinPath(place, name);
      if (ownPlaces.includes(place) || recorded.has(path.replace(SWAP_SUFFIX, '').toLowerCase()))
        await folder.remove(path);
    }
}
