import { editedTopOf } from '../library/editable';
import { type Entry, entryAt, type FileEntry, fileRef, isFile, lineage } from '../library/entry';
import type { ContentMap, Hash } from '../mods/change';
import { type GameFolder, OverlayFolder } from '../mods/game-folder';
import {
  copyPath,
  type FileStatus,
  type InstallRecord,
  installedContents,
  ORIGINALS,
  readRecord,
  readVerified,
  stateOf,
  statusOf,
} from '../mods/install-record';
import { ModLayout } from '../mods/mod-layout';
import { isInDataFolder } from '../mods/mod-paths';
import { NO_WORK, type StoredWork } from '../mods/stored-work';
import { filesOnDisk, modTools } from './mod-tools';
import { ShownFiles } from './shown-files';
import type { Workspace } from './workspace';

/** Enough to tell one game from another, and few enough to read at once. */
const MOST_FINGERPRINTS = 256;

/** An open game folder with the work that belongs to it. Any other opened folder or file is one too, but takes no mods. */
export class EditedGame {
  /** Its work's id in the store. Undefined until it has any. */
  id: string | undefined;
  work: StoredWork = NO_WORK;
  /** What is installed in its folder, as far as the viewer has seen. */
  record: InstallRecord | undefined;
  /** What each file in the record holds now, by its key. */
  readonly statuses = new Map<string, FileStatus>();
  /** Why its record or its changes could not be read. */
  error: string | undefined;
  /** The user's choice, for a folder in which nothing tells the edition. */
  chosenEdition: string | undefined;
  readonly shown: ShownFiles;
  /** The folder as it was opened, with what has been put into install ZIPs since. */
  folder = new OverlayFolder(new Map());

  private readonly originalStates = new Map<string, Hash | null>();

  constructor(
    private readonly workspace: Workspace,
    /** Of its top, in the tree. */
    readonly path: string,
  ) {
    this.shown = new ShownFiles(workspace, path);
  }

  get top(): Entry {
    return entryAt(this.workspace.tree, this.path) ?? this.workspace.tree;
  }

  get isGame(): boolean {
    return this.workspace.host.game.installationOf(this.top) === this.top;
  }

  /** A game on a disc or in a ZIP can have mods made for it, but not installed. */
  get isInstallable(): boolean {
    return this.isGame && !lineage(this.top).some(isFile);
  }

  get edition(): string | undefined {
    return this.chosenEdition ?? this.workspace.host.game.editionOf(this.top);
  }

  /** Its files as they were before any change or install, by their paths from its top. For a game, those that mods may change. */
  get originals(): Map<string, FileEntry> {
    const { game } = this.workspace.host;
    const { top, isGame } = this;
    const files = new Map(
      [...filesOnDisk(top)].filter(
        ([path, file]) => !this.shown.files.has(path.toLowerCase()) && (isGame || editedTopOf(file, game) === top),
      ),
    );
    for (const { file, original } of this.shown.files.values()) if (original) files.set(file, original);
    return isGame ? new Map([...files].filter(([path]) => isInDataFolder(path, game))) : files;
  }

  /** For reading and writing this game's mods. */
  get modTools(): ReturnType<typeof modTools> {
    return modTools(this.workspace, new ModLayout(this.originals), this.edition);
  }

  /** The files that tell this game from others, each with the start of its fingerprint, which needs no reading. */
  get telltales(): { start: string; path: string; file: FileEntry }[] {
    return [...this.originals]
      .map(([path, file]) => ({ start: `${path.toLowerCase()} ${file.size}`, path, file }))
      .sort((a, b) => (a.start < b.start ? -1 : 1))
      .slice(0, MOST_FINGERPRINTS);
  }

  fingerprints(): Promise<string[]> {
    const { telltales } = this;
    return this.workspace.run('action', (api) =>
      api.fingerprints(telltales.map(({ path, file }) => [path, fileRef(file)])),
    );
  }

  /** Starts again from the files that have just been opened. */
  reopen(isReplaced: (path: string) => boolean): void {
    this.shown.forget(isReplaced);
    for (const key of this.originalStates.keys()) if (!this.shown.files.has(key)) this.originalStates.delete(key);
    const { files } = this.workspace.host;
    const opened = this.isInstallable ? this.workspace.pickedUnder(this.path) : [];
    this.folder = new OverlayFolder(
      new Map(
        opened.map(({ path, file }) => [path.toLowerCase(), { path, read: () => files.open(file).read(0, file.size) }]),
      ),
    );
  }

  /**
   * Reads the record in `folder`, and takes the originals from where it says that they are. `others` are further files
   * that may have changed on disk. Gives the installed mods' content.
   */
  async followInstall(folder: GameFolder, others: string[] = []): Promise<ContentMap> {
    this.record = await readRecord(folder, this.workspace.host.game);
    this.statuses.clear();
    const recorded = new Map(this.record?.files.map((file) => [file.path.toLowerCase(), file]));
    const paths = new Map(
      [...others, ...(this.record?.files.map(({ path }) => path) ?? [])].map((path) => [path.toLowerCase(), path]),
    );
    for (const [key, path] of paths) {
      const [known, onDisk] = [recorded.get(key), await folder.read(path)];
      const state = await stateOf(onDisk);
      if (known) this.statuses.set(key, statusOf(known, state));
      const original = known ? known.original : state;
      if (this.originalStates.get(key) === original) continue;
      const bytes =
        original === state
          ? onDisk
          : original
            ? await readVerified(folder, copyPath(ORIGINALS, path, original), original)
            : undefined;
      if (original && !bytes) this.statuses.set(key, 'changed');
      // Without its copy, the nearest thing to the original is the file on disk.
      const best = original && !bytes ? onDisk : bytes;
      await this.shown.setOriginal(path, best && new Blob([best]));
      this.originalStates.set(key, original);
    }
    return installedContents(folder, this.record?.mods ?? []);
  }
}
