import type { FileRef } from '../assets/address';
import { editedTopOf } from '../library/editable';
import { type Entry, entryAt, type FileEntry, fileRef, isFile, lineage } from '../library/entry';
import { allInOrder } from '../mods/all-in-order';
import { asBlob } from '../mods/data';
import { OverlayFolder, openedFolder, type ReadableFolder } from '../mods/game-folder';
import type { InstallResult } from '../mods/install';
import {
  byLowerCase,
  type FileStatus,
  type InstalledFile,
  type InstallRecord,
  readRecord,
  statusOf,
} from '../mods/install-record';
import { keptOriginal } from '../mods/install-survey';
import { ModLayout } from '../mods/mod-layout';
import { isInDataFolder } from '../mods/mod-paths';
import { NO_WORK, type StoredWork } from '../mods/stored-work';
import { loadedVersionAt, versionAt } from '../mods/version';
import { filesOnDisk, modTools } from './mod-tools';
import { ShownFiles } from './shown-files';
import type { Identity } from './work-identity';
import type { Workspace } from './workspace';

/** Enough to tell one game from another, and few enough to read at once. */
const MOST_FINGERPRINTS = 256;
/** How much of each file is hashed. A game's archives begin with their tables, but two saves may differ only at the end. */
const FINGERPRINTED_BYTES = { game: 16 << 10, folder: 1 << 20, file: 64 << 20 };

const fingerprintStart = (path: string, { size }: { size: number }): string => `${path.toLowerCase()} ${size}`;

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
  folder = new OverlayFolder(openedFolder([]));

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
      .map(([path, file]) => ({ start: fingerprintStart(path, file), path, file }))
      .sort((a, b) => (a.start < b.start ? -1 : 1))
      .slice(0, MOST_FINGERPRINTS);
  }

  /** What tells its stored work from that of others. */
  get identity(): Identity {
    const { isGame, top, telltales } = this;
    const files = telltales.map(({ path, file }): [string, FileRef] => [path, fileRef(file)]);
    let fingerprints: Promise<string[]> | undefined;
    return {
      // The tree gives a number to the second of two things that have the same name.
      kind: isGame ? (this.workspace.host.game.editionOf(top) ?? '') : top.name.toLowerCase().replace(/ \(\d+\)/g, ''),
      isGame,
      starts: telltales.map(({ start }) => start),
      fingerprints: () => (fingerprints ??= this.fingerprintsOf(files)),
    };
  }

  /** The path, the size and a hash of the first bytes of each file. */
  async fingerprintsOf(files: [path: string, file: FileRef][]): Promise<string[]> {
    const length = FINGERPRINTED_BYTES[this.isGame ? 'game' : isFile(this.top) ? 'file' : 'folder'];
    const refs = files.map(([, file]) => file);
    const hashes = await this.workspace.run('action', (api) => api.hashStarts(refs, length));
    return files.map(([path, file], index) => `${fingerprintStart(path, file)} ${hashes[index]}`);
  }

  /** Starts again from the files that have just been opened. */
  reopen(isReplaced: (path: string) => boolean): void {
    this.shown.forget(isReplaced);
    this.record = undefined;
    const { files } = this.workspace.host;
    const opened = this.isInstallable ? this.workspace.roots.pickedUnder(this.path) : [];
    this.folder = new OverlayFolder(
      openedFolder(opened.map(({ path, file }) => ({ path, read: () => files.open(file).read(0, file.size) }))),
    );
  }

  /**
   * Reads the record in `folder`, and takes the originals from where it says that they are. `others` are further files
   * that may have changed on disk. The files in `verified` have just been checked by an install, and so have their originals.
   */
  async followInstall(
    folder: ReadableFolder,
    others: string[] = [],
    verified?: InstallResult['states'],
  ): Promise<void> {
    const earlier = this.record?.files.map(({ path }) => path) ?? [];
    this.record = await readRecord(folder, this.workspace.host.game);
    this.statuses.clear();
    const recorded = byLowerCase(this.record?.files ?? [], ({ path }) => path);
    const paths = [...others, ...earlier, ...Array.from(recorded.values(), ({ path }) => path)];
    await allInOrder([...byLowerCase(paths, (name) => name)], async ([key, path]) => {
      const [known, state] = [recorded.get(key), verified?.get(key)];
      const hasOriginal = this.shown.files.get(key)?.originalState === (known ? known.original : state);
      if (state === undefined || !hasOriginal) await this.followFile(folder, path, known);
      else if (known) this.statuses.set(key, statusOf(known, state));
    });
  }

  private async followFile(folder: ReadableFolder, path: string, known: InstalledFile | undefined): Promise<void> {
    const [key, disk] = [path.toLowerCase(), await versionAt(folder, path)];
    // The original of a file that is not shown yet will be wanted in memory, so its copy is kept as it is checked.
    const look = this.shown.files.has(key) ? versionAt : loadedVersionAt;
    const kept = known && known.original !== disk.state ? await keptOriginal(folder, known, look) : disk;
    const isLost = known !== undefined && kept.state !== known.original;
    if (known) this.statuses.set(key, isLost ? 'changed' : statusOf(known, disk.state));
    // Without its copy, the nearest thing to the original is the file on disk.
    const original = isLost ? disk : kept;
    if (this.shown.files.get(key)?.originalState === original.state) return;
    const data = await original.read();
    await this.shown.setOriginal(path, data && asBlob(data), original.state);
  }
}
