// Keeps a mod in step with the folder that it came from.
import { create } from 'zustand';
import { sameName } from '../../core/assets/names';
import type { PickedFile } from '../../core/library/build-tree';
import type { Entry } from '../../core/library/entry';
import { modFilesOf, type ReadMod, readMod } from '../../core/mods/read-mod';
import type { ListedMod } from '../../core/mods/stored-work';
import type { EditedGame } from '../../core/workspace/edited-game';
import { isModFor } from '../../core/workspace/mod-list';
import { editing } from './edits';
import { filesAt, type Gather } from './gather';
import { messageOf, notify } from './notices';
import { folderHandleOf, type Source, sourceOf } from './sources';
import { ImportCache, stampOf } from './watch-reader';
import { workspace } from './workspace';

/** A handle cannot announce changes in every version of Chromium, so the folder's sizes and times are polled. */
const POLL_MS = 200;
/** A folder is read once it has stayed the same for this long. */
const SETTLE_MS = 60;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Changes whenever a `ModFolder` does. */
export const useModFolders = create<number>(() => 0);
const announce = (): void => useModFolders.setState((version) => version + 1, true);

/** By the game, and then the mod's name in lower case. */
const folders = new WeakMap<EditedGame, Map<string, ModFolder>>();

export const modFolderOf = (game: EditedGame, name: string): ModFolder | undefined =>
  folders.get(game)?.get(name.toLowerCase());

/** Says which folder a mod of the list now comes from, if any. */
export function setModFolder(game: EditedGame, name: string, folder?: ModFolder): void {
  modFolderOf(game, name)?.stop();
  const own = folders.get(game) ?? new Map<string, ModFolder>();
  folders.set(game, own);
  if (folder) own.set(name.toLowerCase(), folder);
  else own.delete(name.toLowerCase());
  announce();
}

export class ModFolder {
  /** Why the folder could not be read the last time. */
  error: string | undefined;

  private readonly cache = new ImportCache();
  /** The changes that each reading gave, as JSON. A mod with any others has been changed in the viewer. */
  private readonly versions = new Set<string>();
  private latest: ReadMod | undefined;
  private stamp: string | undefined;
  /** Why the files with that stamp could not be read. They are not tried again until one changes. */
  private failure: unknown;
  private following: AbortController | undefined;

  constructor(
    private readonly game: EditedGame,
    readonly source: Source,
  ) {}

  get isFollowed(): boolean {
    return this.following !== undefined;
  }

  /** `root` was made from `files`. */
  async read(root: Entry, files: PickedFile[]): Promise<ReadMod> {
    this.stamp = stampOf(files);
    const tools = this.game.modTools;
    this.latest = await readMod(this.source.name, modFilesOf(root, tools.game), {
      ...tools,
      importChanges: (request) => this.cache.import(request, (fresh) => tools.importChanges(fresh)),
    });
    this.versions.add(JSON.stringify(this.latest.mod.changes));
    return this.latest;
  }

  /** Gives the listed mod of this name what `files` hold. It keeps its name, its place and its switch. */
  private async update(name: string, files: PickedFile[], isUndoable: boolean): Promise<boolean> {
    const root = (await workspace.roots.read(files)).at(0);
    if (!root) throw new Error(`${this.source.name} is empty.`);
    return this.show(name, await this.read(root, files), isUndoable);
  }

  /** Reads the folder now, as a step that can be undone, and follows it if the browser can. */
  async reload(name: string): Promise<void> {
    const files = (await this.source.gatherAgain?.()) ?? this.source.files;
    const hasChanged = await this.update(name, files, true);
    await this.source.settled;
    this.follow(name);
    if (!this.isFollowed) notify(hasChanged ? `Reloaded ${name}.` : `Nothing in ${this.source.name} has changed.`);
  }

  follow(name: string): void {
    const handle = folderHandleOf(this.source);
    if (!handle || this.following) return;
    this.failure = undefined;
    this.following = new AbortController();
    void this.poll(name, handle, this.following.signal);
    announce();
  }

  stop(): void {
    this.following?.abort();
    this.following = undefined;
    this.error = undefined;
    announce();
  }

  private show(name: string, { mod, contents, notes }: ReadMod, isUndoable: boolean): Promise<boolean> {
    const updated = (old: ListedMod): ListedMod =>
      sameName(old.name, name) ? { ...mod, name: old.name, isOn: old.isOn, notes } : old;
    return editing().step(
      this.game,
      `reload the mod ${name}`,
      (work) => ({ work: { ...work, mods: work.mods.map(updated) }, contents }),
      { isUndoable },
    );
  }

  private async poll(name: string, handle: FileSystemDirectoryHandle, signal: AbortSignal): Promise<void> {
    while (!signal.aborted && editing().games.get(this.game.path) === this.game) {
      const error = await this.check(name, handle, signal).then(() => undefined, messageOf);
      if (error !== this.error && !signal.aborted) {
        this.error = error;
        announce();
      }
      await pause(POLL_MS);
    }
  }

  private async check(name: string, handle: FileSystemDirectoryHandle, signal: AbortSignal): Promise<void> {
    const listed = this.game.work.mods.find((mod) => sameName(mod.name, name));
    // A mod that has been removed may come back with Undo.
    if (!listed) return;
    const changes = JSON.stringify(listed.changes);
    if (!this.versions.has(changes)) {
      this.stop();
      return notify(
        `The mod ${name} has changes that are not in ${handle.name}, so that folder is no longer followed.`,
      );
    }

    const stamp = stampOf(await filesAt(handle));
    if (stamp !== this.stamp) {
      await pause(SETTLE_MS);
      const files = await filesAt(handle);
      if (stampOf(files) !== stamp || signal.aborted) return;
      this.failure = await this.update(name, files, false).then(
        () => undefined,
        (error: unknown) => error,
      );
    } else if (!this.failure && this.latest && changes !== JSON.stringify(this.latest.mod.changes)) {
      // Undo has brought back the list as it was before the last save.
      await this.show(name, this.latest, false);
    }
    if (this.failure) throw this.failure;
  }
}

/** Makes a listed mod come from the folder that the user has picked. */
export async function reloadMod(game: EditedGame, name: string, gather: Gather): Promise<void> {
  const files = await gather(() => undefined);
  const root = (await workspace.roots.read(files)).at(0);
  if (!root || !isModFor(game, root)) throw new Error(`That folder holds no mod of ${game.top.name}.`);
  const folder = new ModFolder(game, sourceOf(root, files, gather));
  setModFolder(game, name, folder);
  await folder.reload(name);
}
