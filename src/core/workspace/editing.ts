import { toProblem } from '../assets/problem';
import { editedTopOf } from '../library/editable';
import { type Entry, entriesUnder } from '../library/entry';
import { describeSkipped } from '../mods/build';
import type { ContentMap } from '../mods/change';
import type { GameFolder } from '../mods/game-folder';
import { hashOf } from '../mods/hash';
import type { InstallResult } from '../mods/install';
import type { InstallRequest } from '../mods/install-plan';
import { isInDataFolder } from '../mods/mod-paths';
import { changesByFile } from '../mods/stack';
import {
  activeMods,
  repeatStep,
  type Storage,
  type StoredWork,
  withInstallAdopted,
  withKnownInstall,
} from '../mods/stored-work';
import { EditedGame } from './edited-game';
import { installTools } from './mod-tools';
import type { ShownFile } from './shown-files';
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

/** The changes and mods of everything that is open, with one history for Undo. */
export class Editing {
  /** By the path of their top. */
  readonly games = new Map<string, EditedGame>();
  readonly store: WorkStore;

  private history: Step[] = [];
  private at = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: Workspace,
    storage: Storage,
  ) {
    this.store = new WorkStore(storage);
    storage.watch((id) => void this.inTurn(() => this.reload(id)).catch(() => undefined));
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
      await this.restore(game).then(
        () => (game.error = undefined),
        (error: unknown) => (game.error = toProblem(error).message),
      );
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
      await this.identify(game);
      const from = game.work;
      const { work: to, contents } = await make(from);
      if (JSON.stringify(from) === JSON.stringify(to)) return false;
      await this.moveTo(game, to, contents, isStrict);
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
      const { game, from, to } = step;
      await this.moveTo(game, isUndo ? repeatStep(game.work, to, from) : repeatStep(game.work, from, to));
      this.at += isUndo ? -1 : 1;
      this.workspace.announce('tree');
      return step.label;
    });
  }

  /** Makes `folder` hold what the viewer shows, or with `none`, the originals. The list of mods stays as it is. */
  install(
    game: EditedGame,
    folder: GameFolder,
    what: 'all' | 'none',
    options: Pick<InstallRequest, 'decide' | 'backup'> = {},
  ): Promise<InstallResult> {
    return this.inTurn(async () => {
      const { install } = await import('../mods/install');
      await this.identify(game);
      const mods = (what === 'all' ? activeMods(game.work) : [])
        .map((mod) => ({
          ...mod,
          changes: mod.changes.filter(({ file }) => isInDataFolder(file, this.workspace.host.game)),
        }))
        .filter(({ changes }) => changes.length > 0);
      const changes = mods.flatMap((mod) => mod.changes);
      const contents = await this.store.contentsFor(changes);
      const touched = [
        ...changes.map(({ file }) => file),
        ...(game.record?.files.map(({ path }) => path) ?? []),
        ...(options.backup?.keys() ?? []),
      ];
      const result = await install(folder, { ...options, mods, contents }, installTools(this.workspace, game.edition));

      const found = result.record.mods.filter(({ name }) => !mods.some((mod) => mod.name === name));
      const work = {
        ...withKnownInstall(game.work, result.record.id),
        mods: [...game.work.mods, ...found.map((mod) => ({ ...mod, isOn: true, notes: [] }))],
        installedNames: result.record.mods.map(({ name }) => name),
      };
      await this.moveTo(game, work, await game.followInstall(folder, [...touched, ...result.written]));
      this.workspace.announce('tree');
      return result;
    });
  }

  private forget(game: EditedGame): void {
    this.games.delete(game.path);
    this.at = this.history.slice(0, this.at).filter((step) => step.game !== game).length;
    this.history = this.history.filter((step) => step.game !== game);
  }

  private async restore(game: EditedGame): Promise<void> {
    const contents = await game.followInstall(game.folder);
    if (game.id === undefined) await this.findWork(game);
    // Where two copies of one game are open, the list follows the first one's folder only.
    const isFirst = [...this.games.values()].find(({ id }) => id === game.id) === game || game.id === undefined;
    const work = isFirst && game.isInstallable ? withInstallAdopted(game.work, game.record) : game.work;
    if (JSON.stringify(work) === JSON.stringify(game.work)) {
      this.store.addContents(contents);
      return game.shown.place(await this.build(game, work));
    }
    await this.identify(game);
    await this.moveTo(game, withInstallAdopted(game.work, game.record), contents);
  }

  private async findWork(game: EditedGame): Promise<void> {
    const found = await this.store.find(
      game.telltales.map(({ start }) => start),
      () => game.fingerprints(),
    );
    if (found) Object.assign(game, found);
  }

  /** Before its first step, a game gets an id. Two tabs that open the same files work out the same one. */
  private async identify(game: EditedGame): Promise<void> {
    if (game.id !== undefined) return;
    await this.findWork(game);
    if (game.id !== undefined) return game.shown.place(await this.build(game, game.work));
    const fingerprints = await game.fingerprints();
    game.id = await hashOf(new TextEncoder().encode(fingerprints.join('\n')));
    game.work = { ...game.work, fingerprints };
  }

  private build(game: EditedGame, work: StoredWork, added: ContentMap = new Map()): Promise<ShownFile[]> {
    const contentsFor = async (changes: Parameters<WorkStore['contentsFor']>[0]): Promise<ContentMap> =>
      new Map([...(await this.store.contentsFor(changes)), ...added]);
    return game.shown.build(changesByFile(activeMods(work)), contentsFor, game.edition);
  }

  private async moveTo(
    game: EditedGame,
    to: StoredWork,
    contents: ContentMap = new Map(),
    isStrict = false,
  ): Promise<void> {
    const built = await this.build(game, to, contents);
    const troublesOf = (file?: ShownFile): string[] => [
      ...(file?.faults ?? []),
      ...(file?.skipped.map(describeSkipped) ?? []),
    ];
    const troubles = built.flatMap((file) => {
      const known = troublesOf(game.shown.files.get(file.file.toLowerCase()));
      return troublesOf(file).filter((trouble) => !known.includes(trouble));
    });
    if (isStrict && troubles.length > 0) throw new Error(troubles.join(' '));
    if (this.games.get(game.path) !== game || game.id === undefined) return;

    const from = game.work;
    game.work = to;
    this.store.addContents(contents);
    game.shown.place(built);
    await this.show(game.id, await this.store.write(game.id, from, to));
  }

  private async reload(id: string): Promise<void> {
    for (const game of this.games.values()) if (game.id === undefined) await this.findWork(game);
    if ([...this.games.values()].some((game) => game.id === id)) await this.show(id, await this.store.read(id));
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
