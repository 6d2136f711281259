// Installs and uninstalls from the page: into the game's folder where the browser allows, and otherwise as a ZIP.
import { create } from 'zustand';
import type { Bytes } from '../../core/assets/address';
import type { GameFolder } from '../../core/mods/game-folder';
import type { InstallResult } from '../../core/mods/install';
import { type Decision, DecisionsNeeded } from '../../core/mods/install-plan';
import { DISPLACED } from '../../core/mods/install-record';
import type { EditedGame } from '../../core/workspace/edited-game';
import { isCancelled } from '../../core/workspace/job-queue';
import { editing } from './edits';
import { writableFolderOf } from './install-access';
import { type SavedZip, saveInstallZip } from './install-zip';
import { messageOf } from './notices';
import { settleEdits } from './typing';
import { workspace } from './workspace';

export interface InstallOrder {
  what: 'all' | 'none';
  into: 'folder' | 'zip';
  backup?: Map<string, Bytes>;
}

export type Decisions = Map<string, Decision>;

/** What has happened since a game's folder was opened. */
export interface InstallState {
  isBusy?: boolean;
  /** The files that the user must decide about. No answer cancels the install. */
  question?: { paths: string[]; areLost: boolean; answer(decisions?: Decisions): void };
  /** What the last run did, beyond what the status says. */
  outcome?: string;
  error?: string;
  /** The page cannot see whether it has been unpacked. */
  zip?: SavedZip;
  hasInstalled?: boolean;
  /** Another tab has installed since, so the files that were opened may no longer be those on disk. */
  isOvertaken?: boolean;
}

const NOTHING_YET: InstallState = {};
/** By `game.folder`, which is new each time that the folder is opened. */
const states = new WeakMap<GameFolder, InstallState>();
const useVersion = create<number>(() => 0);

const stateOf = (game: EditedGame): InstallState => states.get(game.folder) ?? NOTHING_YET;
export const useInstallState = (game: EditedGame): InstallState => useVersion(() => stateOf(game));

function update(game: EditedGame, change: InstallState): void {
  states.set(game.folder, { ...stateOf(game), ...change });
  useVersion.setState((version) => version + 1, true);
}

/** Tabs tell each other the id of a game into which they have installed. */
const installs = new BroadcastChannel('mashed-viewer-installs');
installs.addEventListener('message', ({ data: id }: MessageEvent<string>) => {
  for (const game of workspace.editing?.games.values() ?? [])
    if (game.id === id) update(game, { isOvertaken: true, outcome: undefined, zip: undefined });
});

async function installAsking(game: EditedGame, folder: GameFolder, order: InstallOrder): Promise<InstallResult> {
  await settleEdits();
  const decided: Decisions = new Map();
  for (;;) {
    try {
      return await editing().install(game, folder, order.what, {
        backup: order.backup,
        decide: (path) => decided.get(path),
      });
    } catch (error) {
      if (!(error instanceof DecisionsNeeded)) throw error;
      const answers = await new Promise<Decisions | undefined>((answer) =>
        update(game, { question: { paths: error.paths, areLost: error.areLost, answer } }),
      );
      update(game, { question: undefined });
      if (!answers) throw new DOMException('Cancelled', 'AbortError');
      for (const [path, decision] of answers) decided.set(path, decision);
    }
  }
}

function describeResult(result: InstallResult, { what }: InstallOrder): string {
  const { wasInterrupted, record, displaced, newOriginals, notes } = result;
  const isRemoved = record.mods.length === 0;
  return [
    wasInterrupted && (isRemoved ? 'The interrupted install was undone.' : 'The interrupted install is now finished.'),
    isRemoved && newOriginals.length === 0 && 'The game’s original files are back.',
    what === 'none' &&
      !isRemoved &&
      `“${record.mods[0].name}” stays installed, because you chose to keep it. Uninstall again to remove it too.`,
    displaced.length > 0 && `The files that were set aside are in ${DISPLACED}.`,
    ...notes,
  ]
    .filter(Boolean)
    .join(' ');
}

async function installIntoFolder(game: EditedGame, order: InstallOrder): Promise<InstallState> {
  const folder = await writableFolderOf(game).catch((error: unknown) => {
    if (!isCancelled(error)) throw error;
  });
  // The page is not told whether the user cancelled the picker or the browser refused the folder.
  if (!folder)
    return {
      outcome: 'No folder was picked. If the browser refuses it, as it does Program Files, save a ZIP instead.',
    };
  return navigator.locks.request('install', { ifAvailable: true }, async (lock) => {
    if (!lock) throw new Error('Another tab is installing. Try again when it has finished.');
    // From here on the folder itself says what is installed.
    update(game, { isOvertaken: false, zip: undefined });
    const result = await installAsking(game, folder, order);
    installs.postMessage(game.id);
    return { outcome: describeResult(result, order), hasInstalled: true };
  });
}

async function installIntoZip(game: EditedGame, order: InstallOrder): Promise<InstallState> {
  const name = order.what === 'all' ? 'Mashed install.zip' : 'Mashed removal.zip';
  const zip = await saveInstallZip(game, name, () => installAsking(game, game.folder, order));
  return zip ? { zip } : {};
}

/** Call it directly from a click, because the browser may ask for a folder or a file. */
export async function install(game: EditedGame, order: InstallOrder): Promise<void> {
  if (stateOf(game).isBusy) return;
  update(game, { isBusy: true, outcome: undefined, error: undefined });
  const stay = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', stay);
  const result = await (order.into === 'folder' ? installIntoFolder : installIntoZip)(game, order).catch(
    (error: unknown): InstallState => (isCancelled(error) ? {} : { error: messageOf(error) }),
  );
  removeEventListener('beforeunload', stay);
  update(game, { ...result, isBusy: false });
}
