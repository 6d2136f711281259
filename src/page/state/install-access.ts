// Gets the right to write to a game's folder.
import type { FileRef } from '../../core/assets/address';
import { baseName } from '../../core/assets/names';
import { nextRevision } from '../../core/library/entry';
import { readRecord } from '../../core/mods/install-record';
import type { EditedGame } from '../../core/workspace/edited-game';
import { HandleFolder } from './install-folder';
import { keepHandle } from './library';
import { folderHandleOf, sources } from './sources';
import { workspace } from './workspace';

/** Enough files to tell one game from another, and few enough not to delay the install. */
const MOST_COMPARED = 32;

/** Picked folders of games that lie deeper in what was opened. */
const pickedFolders = new WeakMap<EditedGame, HandleFolder>();

/** Compares the sizes and first bytes of files that no install has touched. Another tool may have changed a few. */
async function holdsGame(folder: HandleFolder, game: EditedGame): Promise<boolean> {
  const record = await readRecord(folder, workspace.host.game);
  const installed = new Set(record?.files.map(({ path }) => path.toLowerCase()));
  const untouched = game.telltales.filter(({ path }) => !installed.has(path.toLowerCase()));
  const step = Math.ceil(untouched.length / MOST_COMPARED);
  const compared = untouched.filter((_, index) => index % step === 0);
  const found = await Promise.all(
    compared.map(async ({ path }): Promise<[string, FileRef][]> => {
      const origin = await folder.fileAt(path);
      if (!origin) return [];
      const address = { origin, steps: [] };
      return [[path, { path, name: baseName(path), size: origin.size, revision: nextRevision(), address }]];
    }),
  );
  const own = new Set(game.work.fingerprints);
  const theirs = await game.fingerprintsOf(found.flat());
  const differing = compared.length - theirs.filter((fingerprint) => own.has(fingerprint)).length;
  return differing <= Math.ceil(compared.length / 10) && differing * 2 < Math.max(1, compared.length);
}

async function pickFolderOf(game: EditedGame): Promise<HandleFolder> {
  const folder = new HandleFolder(await window.showDirectoryPicker({ id: 'game', mode: 'readwrite' }));
  if (!(await holdsGame(folder, game)))
    throw new Error(
      `${folder.top.name} does not hold the game that is open. Pick ${game.top.name} itself, the folder with ${workspace.host.game.dataFolders[0]} in it.`,
    );
  if (sources.has(game.path)) keepHandle(game.top, folder.top);
  else pickedFolders.set(game, folder);
  return folder;
}

/** Asks the user only if the page has no right to write yet. Call it directly from a click. */
export async function writableFolderOf(game: EditedGame): Promise<HandleFolder> {
  const [root, ...inner] = game.path.split('/');
  const opened = folderHandleOf(sources.get(root));
  const handle = opened ? await new HandleFolder(opened).folderAt(inner.join('/')) : pickedFolders.get(game)?.top;
  if (!handle) return pickFolderOf(game);
  if ((await handle.requestPermission({ mode: 'readwrite' })) !== 'granted')
    throw new Error(`The browser was not allowed to write to ${handle.name}. Try again, or save a ZIP instead.`);
  return new HandleFolder(handle);
}
