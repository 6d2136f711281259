import { toProblem } from '../assets/problem';
import { editedTopOf } from '../library/editable';
import { type Entry, entriesUnder } from '../library/entry';
import { describeSkipped } from '../mods/build';
import type { ContentMap } from '../mods/change';
import type { GameFolder, ReadableFolder } from '../mods/game-folder';
import { hashOf } from '../mods/hash';
import type { InstallResult } from '../mods/install';
import type { InstallRequest } from '../mods/install-plan';
import { installedContents, readRecord } from '../mods/install-record';
import { isInDataFolder } from '../mods/mod-paths';
import { changesByFile } from '../mods/stack';
import {
  activeMods,
  isSameJson,
  modsToInstall,
  NO_WORK,
  repeatStep,
  type Storage,
  type StoredWork,
  withFoundMods,
  withInstallAdopted,
  withKnownInstall,
} from '../mods/stored-work';
import { EditedGame } from './edited-game';
import { installTools } from './mod-tools';
import type { ShownFile } from './shown-files';
import { likeness } from './work-identity';
import { WorkStore } from './work-store';
import type { Workspace } from './workspace';

const MOST_STEPS = 200;

interface Step {
  label: string;
  game: EditedGame;
  from: StoredWork;
  to: StoredWork;
}

/** A game's work as a step would leave it, with any content that is new. */
export interface Outcome {
  work: StoredWork;
  contents?: ContentMap;
}

export interface StepOptions {
  /** Refuses a step that breaks one of the game's limits or has no place. A mod is taken anyway, and its faults are listed. */
  isStrict?: boolean;
  /** False for a step that the user did not make in the viewer, such as a watched folder changing. */
  isUndoable?: boolean;
}

/** Such work may never have been stored, so another tab may have stored the game's under another id. */
const isBlank = ({ mods, unsaved, knownInstalls }: StoredWork): boolean =>
  mods.length + unsaved.length + knownInstalls.length === 0;

/** What is wrong with a file that has just been built, and was not wrong with the one that the tree shows. */
function newTroubles(game: EditedGame, built: ShownFile): string[] {
  const troublesOf = (file?: ShownFile): string[] =>
    file ? [...file.faults, ...file.skipped.map(describeSkipped)] : [];
  const shown = game.shown.files.get(built.file.toLowerCase());
  const known = new Set(troublesOf(shown));
  return troublesOf(built).filter((trouble) => !known.has(trouble));
}

/** The changes and mods of everything that is open, with one history for Undo. */
export class Editing {
  /** By the path of their top. */
  readonly games = new Map<string, EditedGame>();
  readonly store: WorkStore;

  /**
   * Turn it off for a run that only installs, which needs no tree. Steps then build nothing, and the tree keeps the files
   * as they were opened. The game is not read again after an install either, so the install must be the run's last step.
   */
  showsChanges = true;

  private history: Step[] = [];
  private at = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: Workspace,
    storage: Storage,
  ) {
    this.store = new WorkStore(storage);
    storage.watch((id) => void this.inTurn(() => this.followOtherTab(id)));
  }

  /** What Undo and Redo would do. */
  get labels(): { undo?: string; redo?: string } {
    return { undo: this.history[this.at - 1]?.label, redo: this.history[this.at]?.label };
  }

  gameOf(entry: Entry): EditedGame | undefined {
    return this.games.get(editedTopOf(entry, this.workspace.host.game).path);
  }

  /** Each step starts from what the one before it left. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Shows the stored work of roots that have just been opened, and forgets those that are closed. */
  async follow(opened: Entry[]): Promise<void> {
    const { tree, host } = this.workspace;
    const rootOf = (path: string): string => path.split('/')[0];
    const isReplaced = (path: string): boolean =>
      opened.some(({ name }) => name === rootOf(path)) || !tree.children?.some(({ name }) => name === rootOf(path));
    const holdsData = (entry: Entry): unknown =>
      entry.children?.some(({ name }) => isInDataFolder(`${name}/`, host.game));
    const tops = new Set(
      [...(tree.children ?? []), ...entriesUnder(tree, holdsData)].map((entry) => editedTopOf(entry, host.game).path),
    );
    for (const [path, game] of this.games) if (!tops.has(path)) this.forget(game);
    for (const path of tops) {
      if (this.games.has(path) && !isReplaced(path)) continue;
      const game = this.games.get(path) ?? new EditedGame(this.workspace, path);
      this.games.set(path, game);
      game.reopen(isReplaced);
      await this.noteError(game, () => this.restore(game));
    }
    this.workspace.announce('tree');
  }

  /** Makes one step. Gives false if it changes nothing, and then Redo is kept. */
  step(
    game: EditedGame,
    label: string,
    make: (work: StoredWork) => Outcome | Promise<Outcome>,
    { isStrict = false, isUndoable = true }: StepOptions = {},
  ): Promise<boolean> {
    return this.inTurn(async () => {
      if (this.games.get(game.path) !== game) throw new Error(`${game.path} is no longer open.`);
      await this.catchUp(game);
      const from = game.work;
      const { work: to, contents } = await make(from);
      if (contents) await this.takeContents(game, contents);
      if (isSameJson(from, to)) return false;
      await this.moveTo(game, to, isStrict);
      if (isUndoable) {
        this.history = [...this.history.slice(0, this.at), { label, game, from, to }].slice(-MOST_STEPS);
        this.at = this.history.length;
      }
      this.workspace.announce('tree');
      return true;
    });
  }

  /** Undoes or redoes one step, and gives its label. What other tabs have done since stays. */
  stepBack(direction: 'undo' | 'redo'): Promise<string | undefined> {
    return this.inTurn(async () => {
      const isUndo = direction === 'undo';
      const step: Step | undefined = this.history[this.at - Number(isUndo)];
      if (!step) return undefined;
      const [from, to] = isUndo ? [step.to, step.from] : [step.from, step.to];
      await this.catchUp(step.game);
      await this.moveTo(step.game, repeatStep(step.game.work, from, to, 'current wins'));
      this.at += isUndo ? -1 : 1;
      this.workspace.announce('tree');
      return step.label;
    });
  }

  /**
   * Makes `folder` hold what the viewer shows, or with `none`, the originals. The list of mods stays as it is, but for
   * what something else has installed meanwhile. With `game.folder`, the result is for a ZIP.
   */
  install(
    game: EditedGame,
    folder: GameFolder,
    what: 'all' | 'none',
    options: Pick<InstallRequest, 'decide' | 'backup'> = {},
  ): Promise<InstallResult> {
    return this.inTurn(async () => {
      const { install } = await import('../mods/install');
      await this.catchUp(game);
      const isDirect = folder !== game.folder;
      if (isDirect) {
        // The install itself looks at every file, so they are followed first only if the record is new.
        if (!isSameJson(await readRecord(folder, this.workspace.host.game), game.record))
          await game.followInstall(folder);
        await this.adopt(game, await this.installedContents(game, folder));
      }

      const mods = what === 'all' ? modsToInstall(game, this.workspace.host.game) : [];
      const changes = mods.flatMap((mod) => mod.changes);
      const contents = await this.store.contentsFor(changes);
      const otherNames = [...game.work.mods, ...game.work.installed].map(({ name }) => name);
      // The id is stored first, so that a record of an interrupted install is never taken for someone else's.
      const id = crypto.randomUUID();
      await this.moveTo(game, withKnownInstall(game.work, id));

      let verified: InstallResult['states'] | undefined;
      const follow = async (): Promise<void> => {
        const touched = [...changes.map(({ file }) => file), ...(options.backup?.keys() ?? [])];
        await game.followInstall(folder, touched, verified);
        const added = await this.installedContents(game, folder);
        // A ZIP may never be unpacked, so its mods do not count as seen in the game's folder.
        if (isDirect) return this.adopt(game, added);
        this.store.addContents(added);
        await this.moveTo(game, game.record ? withFoundMods(game.work, game.record) : game.work);
      };
      try {
        const tools = installTools(this.workspace, game.shown, this.store.held, game.edition);
        const result = await install(folder, { ...options, id, mods, contents, otherNames }, tools);
        verified = result.states;
        return result;
      } finally {
        // The files that were opened may no longer read, so a later ZIP starts from the folder itself.
        if (isDirect) game.folder.restartFrom(folder);
        if (this.showsChanges) await this.noteError(game, follow);
        this.workspace.announce('tree');
      }
    });
  }

  /** For a folder in which nothing tells the edition. Its files are built again, since the limits differ. */
  chooseEdition(game: EditedGame, edition: string): Promise<void> {
    return this.inTurn(async () => {
      game.chosenEdition = edition;
      await this.rebuild(game);
      this.workspace.announce('tree');
    });
  }

  /** Makes the tree show the game's work as it is now, even if `showsChanges` is off. */
  showOnce(game: EditedGame): Promise<void> {
    return this.inTurn(async () => game.shown.place(await this.build(game, game.work, true)));
  }

  private forget(game: EditedGame): void {
    this.games.delete(game.path);
    this.at = this.history.slice(0, this.at).filter((step) => step.game !== game).length;
    this.history = this.history.filter((step) => step.game !== game);
  }

  /** What goes wrong with one game must not stop the others. */
  private async noteError(game: EditedGame, work: () => Promise<void>): Promise<void> {
    game.error = undefined;
    await work().catch((error: unknown) => (game.error = toProblem(error).message));
  }

  /** Shows the work of a game that has just been opened, or opened again. */
  private async restore(game: EditedGame): Promise<void> {
    // With a record that cannot be read, the work is still shown, on the files as they are.
    const contents = await game
      .followInstall(game.folder)
      .then(() => this.installedContents(game, game.folder))
      .catch((error: unknown) => {
        game.error = toProblem(error).message;
        return undefined;
      });
    // What replaced a folder that has gone may be another game of the same name.
    if (game.id !== undefined && game.isGame && !(await likeness(game.work, game.identity))) {
      this.forget(game);
      this.games.set(game.path, Object.assign(game, { id: undefined, work: NO_WORK }));
    }
    if (game.id === undefined) await this.findWork(game);
    // Loose files are known by their exact bytes, so the work follows them when they change.
    if (game.id !== undefined && !game.isGame)
      await this.moveTo(game, { ...game.work, fingerprints: await game.identity.fingerprints() });

    // Where two copies of one game are open, the list follows the first one's folder only.
    const isFirst = game.id === undefined || [...this.games.values()].find(({ id }) => id === game.id) === game;
    if (contents && isFirst && game.isInstallable) await this.adopt(game, contents);
    else game.shown.place(await this.build(game, game.work));
  }

  private installedContents(game: EditedGame, folder: ReadableFolder): Promise<ContentMap> {
    return installedContents(folder, game.record?.mods ?? [], this.store.held);
  }

  /** Brings the list in line with the record that the game has just read. `contents` are those of its mods. */
  private async adopt(game: EditedGame, contents: ContentMap): Promise<void> {
    await this.takeContents(game, contents);
    if (!isSameJson(withInstallAdopted(game.work, game.record), game.work)) await this.catchUp(game);
    await this.moveTo(game, withInstallAdopted(game.work, game.record));
  }

  private async findWork(game: EditedGame): Promise<void> {
    Object.assign(game, await this.store.find(game.identity));
  }

  /** Takes in what other tabs have stored, so that a step never starts from stale work. It gives a new game its id. */
  private async catchUp(game: EditedGame): Promise<void> {
    await this.reload(game);
    if (game.id !== undefined) return;
    const { identity } = game;
    const [{ kind }, fingerprints] = [identity, await identity.fingerprints()];
    // Two tabs that open the same files work out the same id.
    game.id = await hashOf(new TextEncoder().encode([kind, ...fingerprints].join('\n')));
    game.work = { ...game.work, kind, fingerprints };
  }

  private async build(game: EditedGame, work: StoredWork, isShown = this.showsChanges): Promise<ShownFile[]> {
    if (!isShown) return [];
    const changesOf = changesByFile(activeMods(work));
    return game.shown.build(changesOf, (changes) => this.store.contentsFor(changes), game.edition);
  }

  /** Adding a mod again also brings back content of it that the store has lost. */
  private async takeContents(game: EditedGame, contents: ContentMap): Promise<void> {
    if (await this.store.mend(game.work, contents)) await this.rebuild(game);
  }

  private async rebuild(game: EditedGame): Promise<void> {
    for (const file of game.shown.files.values()) file.signature = undefined;
    game.shown.place(await this.build(game, game.work));
  }

  /** Shows and stores `to` as the game's work. */
  private async moveTo(game: EditedGame, to: StoredWork, isStrict = false): Promise<void> {
    const built = await this.build(game, to);
    const troubles = isStrict ? built.flatMap((file) => newTroubles(game, file)) : [];
    if (troubles.length > 0) throw new Error(troubles.join(' '));
    if (this.games.get(game.path) !== game) return;

    const from = game.work;
    game.work = to;
    game.shown.place(built);
    if (game.id !== undefined && !isSameJson(from, to))
      await this.show(game.id, await this.store.write(game.id, from, to));
  }

  private async reload(game: EditedGame): Promise<void> {
    if (isBlank(game.work)) await this.findWork(game);
    if (game.id !== undefined) await this.show(game.id, (await this.store.read(game.id)) ?? game.work);
  }

  private async followOtherTab(id: string): Promise<void> {
    for (const game of this.games.values())
      if (game.id === id || isBlank(game.work))
        await this.reload(game).catch((error: unknown) => (game.error = toProblem(error).message));
    this.workspace.announce('tree');
  }

  private async show(id: string, work: StoredWork): Promise<void> {
    for (const game of this.games.values()) {
      if (game.id !== id) continue;
      game.work = work;
      game.shown.place(await this.build(game, work));
    }
  }
}
