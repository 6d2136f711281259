import { FormatCatalogue, type FormatDescription } from '../assets/catalogue';
import { groupBy } from '../assets/group-by';
import { largeEntryOn } from '../assets/large-entry';
import { baseName, isClutter, sameName, UniqueNames } from '../assets/names';
import type { Files } from '../formats/binary/source';
import type { CoreJobs } from '../jobs/core-jobs';
import { buildRoot, type PickedFile } from '../library/build-tree';
import { filesOfDisc } from '../library/disc-files';
import { copyTree, type Entry, entryAt, type FileEntry, filesUnder, newEntry, setChildren } from '../library/entry';
import type { GameLayout } from '../library/game-layout';
import { withoutInstallFolders } from '../library/install-folder';
import { type Lookup, lookupIn } from '../library/lookup';
import { onlyGameIn } from '../library/only-game';
import { isSameOnDisk } from '../library/same-root';
import type { Storage } from '../mods/stored-work';
import type { Editing } from './editing';
import { cancelled, type Job, JobQueue, type JobRunner, type Priority } from './job-queue';
import { CANCELLED, LargeEntries, type WatchUnpacking } from './large-entries';
import {
  hasTable,
  isListable,
  listArchives,
  listBeneath,
  type OnProgress,
  onlyWaitingDisc,
  type RunJob,
} from './listing';
import { rejoinDiscs } from './rejoin-discs';
import { memoryScratch, type Scratch } from './scratch';

/** What a workspace is given. The page, the command and the tests each give their own. */
export interface WorkspaceHost<Api> {
  game: GameLayout;
  files: Files;
  runner: JobRunner<Api>;
  /** Without it, nothing can be edited, and the tree shows a game's files as they are installed. */
  storage?: Storage;
  /** Where large ZIP entries are unpacked to. Without it, they are kept in memory. */
  scratch?: Scratch<Api>;
  watchUnpacking?: WatchUnpacking;
}

export interface Versions {
  /** Changes whenever the tree does. */
  treeVersion: number;
  /** Changes when files come, go or change, but not when an archive is merely listed. */
  contentVersion: number;
}

/** A part of the tree as it was when a long job began, with all its archives listed. */
export interface Snapshot<Api = CoreJobs> {
  entry: Entry;
  /** How many of the job's parts are worth running at once. */
  concurrency: number;
  /** Runs a part of the job, which finds other files as they were then. */
  run<Result>(job: Job<Api, Result>, signal?: AbortSignal): Promise<Result>;
}

export interface Opened {
  /** Those that were added or refreshed. */
  roots: Entry[];
  isRefresh: boolean;
  /** Those that were read and listed, but kept out of the tree. */
  others: Entry[];
  /** The images and installers' headers that show what `roots` hold as CUE sheets, BINs or volumes. */
  discs: Entry[];
}

export interface OpenOptions {
  onProgress?: OnProgress;
  /** Picks the new folders and files that are to stay out of the tree, such as mods. */
  isKeptOut?: (root: Entry) => boolean;
}

/** A folder or file as the user gave it. Its root has another name if that one was taken. */
interface Drop {
  name: string;
  files: PickedFile[];
}

type ReadDrop = Drop & { root: Entry };

const rootsOf = (read: ReadDrop[]): Entry[] => read.map(({ root }) => root);
const rootNameOf = ({ path }: PickedFile): string => path.split('/')[0];

/** What is open, and the workers that read it. */
export class Workspace<Api extends CoreJobs = CoreJobs> {
  /** The top of the tree, whose children are the opened folders and files. It changes in place; `subscribe` says when. */
  readonly tree: Entry = newEntry('', undefined, { children: [] });
  versions: Versions = { treeVersion: 0, contentVersion: 0 };
  /** What the workers' formats declare. It is empty until something has been opened. */
  formats = new FormatCatalogue<FormatDescription>([]);

  /** The changes and mods of what is open. It is loaded with the first opening, if the host has storage. */
  editing: Editing | undefined;

  readonly largeEntries: LargeEntries<Api>;

  private readonly queue: JobQueue<Api>;
  private readonly listeners = new Set<() => void>();
  /** What each root was opened from and under which name, by the name that it has in the tree. */
  private readonly drops = new Map<string, Drop>();
  /** The tree that jobs see if they begin now. */
  private view = { tree: this.tree };
  private lastOpening: Promise<unknown> = Promise.resolve();

  constructor(readonly host: WorkspaceHost<Api>) {
    this.queue = new JobQueue(host.runner);
    // Unpacking has a queue of its own, because the library still reads files after the other one is closed.
    const unpacking = new JobQueue(host.runner);
    this.largeEntries = new LargeEntries<Api>({
      scratch: host.scratch ?? memoryScratch('the library unpacks only in memory'),
      watch: host.watchUnpacking,
      run: (job) => unpacking.run('alone', job, this.lookup()),
    });
  }

  /** Calls `listener` after each change of `versions`, until the function that it gives is called. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /**
   * Runs a job in a worker. It finds other files as they are now, whatever is opened, closed or edited meanwhile. A large
   * ZIP entry is unpacked when a job reads it, unless that job runs in the background.
   */
  run<Result>(priority: Priority, job: Job<Api, Result>, signal?: AbortSignal): Promise<Result> {
    if (priority === 'action') this.largeEntries.allowRetries();
    const lookup = this.lookup(this.view, priority !== 'background');
    return this.enqueue(priority, job, lookup, signal);
  }

  /** How a job finds other files, and the copies of large ZIP entries. */
  lookup(view = this.view, mayUnpack = true): Lookup {
    const { largeEntries } = this;
    return {
      ...lookupIn(view, this.host.game),
      unpacked: async (entry) => (mayUnpack ? largeEntries.unpack(entry) : largeEntries.existing(entry)),
    };
  }

  /** Whether reading a file would first unpack a large ZIP entry. */
  needsUnpacking({ address }: FileEntry): boolean {
    const entry = largeEntryOn(address);
    const outcome = entry && this.largeEntries.existing(entry);
    return outcome !== undefined && 'kind' in outcome;
  }

  warmUp(): void {
    this.queue.warmUp();
  }

  /**
   * Adds a root for each folder or file at the top of these paths. One that is already open is refreshed instead.
   * Openings are taken one after another, in the order of their calls.
   */
  open(files: PickedFile[] | Promise<PickedFile[]>, options: OpenOptions = {}): Promise<Opened> {
    const before = this.lastOpening;
    const opening = Promise.all([files, this.loadEditing(), before]).then(([picked, editing]) =>
      editing ? editing.inTurn(() => this.addRoots(picked, options)) : this.addRoots(picked, options),
    );
    this.lastOpening = Promise.allSettled([before, opening]);
    return this.largeEntries.keepDuring(opening);
  }

  /** Reads folders and files as `open` does, without adding them to the tree. */
  async readRoots(files: PickedFile[]): Promise<Entry[]> {
    const drops = [...groupBy(files, rootNameOf)];
    const roots = await Promise.all(drops.map(([name, own]) => this.buildRoot(name, own)));
    await this.largeEntries.keepDuring(this.listNew(roots));
    return roots;
  }

  /** The files that were opened beneath `path`, hidden ones too, with their paths from there. */
  pickedUnder(path: string): PickedFile[] {
    const start = path ? `${path.toLowerCase()}/` : '';
    return [...this.drops]
      .flatMap(([root, { name, files }]) =>
        files.map((picked) => ({ ...picked, path: root + picked.path.slice(name.length) })),
      )
      .filter((picked) => picked.path.toLowerCase().startsWith(start))
      .map((picked) => ({ ...picked, path: picked.path.slice(start.length) }));
  }

  /** A disc is one row of the tree, so its CUE sheet and BINs close together. Gives the names of the closed roots. */
  close(root: Entry): string[] {
    const current = this.tree.children?.find(({ name }) => name === root.name);
    const closed = (current ? filesOfDisc(current) : [root]).map(({ name }) => name);
    for (const name of closed) {
      this.largeEntries.cancel(this.drops.get(name)?.files.map(({ file }) => file) ?? []);
      this.drops.delete(name);
    }
    this.change(() =>
      setChildren(
        this.tree,
        this.tree.children?.filter(({ name }) => !closed.includes(name)),
      ),
    );
    void this.editing?.inTurn(async () => this.editing?.follow([]));
    return closed;
  }

  /** Every change to the files in the tree goes through here, so that running jobs keep the tree that they began with. */
  change(edit: () => void): void {
    this.view.tree = copyTree(this.tree);
    this.view = { tree: this.tree };
    edit();
    this.largeEntries.keepOnly(() => [...this.drops.values()].flatMap(({ files }) => files.map(({ file }) => file)));
    this.tree.size = this.tree.children?.reduce((sum, root) => sum + root.size, 0) ?? 0;
    this.announce('content');
  }

  /** Lists a file that opening did not list, and all that is inside it. */
  async listFile(file: FileEntry): Promise<void> {
    await listArchives([file], this.listingJobs(this.lookup()));
    if (!file.children) return;
    // What was unpacked for it may be an archive beside it, as a CUE sheet's BIN is.
    await this.listTables([file.parent ?? file], this.view, undefined, [file]);
    await listBeneath([file], isListable, this.listingJobs());
    this.announce('content');
  }

  /** Lists the packed archives beneath `top`, which opening leaves alone. */
  async listEverything(top: Entry, { mayUnpack = false } = {}): Promise<void> {
    if (await listBeneath([top], isListable, this.listingJobs(this.lookup(this.view, mayUnpack))))
      this.announce('tree');
  }

  /** For a job over everything beneath `path`, such as an export. One that only lists can do without unpacking. */
  async snapshot(path: string, signal?: AbortSignal, { mayUnpack = true } = {}): Promise<Snapshot<Api>> {
    const { view } = this;
    const lookup = this.lookup(view, mayUnpack);
    const run: Snapshot<Api>['run'] = (job, jobSignal = signal) => this.enqueue('bulk', job, lookup, jobSignal);
    for (;;) {
      const { tree } = view;
      const entry = entryAt(tree, path);
      if (!entry) throw new Error(`${path} is not open.`);
      if (mayUnpack) await this.unpackBeneath(entry, signal);
      if (await listBeneath([entry], isListable, run as RunJob)) this.announce('tree');
      // A change during the listing has given the job a copy, which may lack what was listed since.
      if (view.tree === tree)
        return { entry: copyTree(entry, entry.parent), concurrency: this.host.runner.concurrency, run };
    }
  }

  /** Ends the workers. Jobs that have not finished are cancelled. */
  dispose(): void {
    this.queue.close();
  }

  announce(what: 'tree' | 'content'): void {
    const { treeVersion, contentVersion } = this.versions;
    this.versions = { treeVersion: treeVersion + 1, contentVersion: contentVersion + Number(what === 'content') };
    for (const listener of this.listeners) listener();
  }

  /** The copies of large ZIP entries are kept while a job may still read them. */
  private enqueue<Result>(
    priority: Priority,
    job: Job<Api, Result>,
    lookup: Lookup,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.largeEntries.keepDuring(this.queue.run(priority, job, lookup, signal));
  }

  private listingJobs(lookup = this.lookup(this.view, false)): RunJob {
    return (job) => this.enqueue('background', job as Job<Api, never>, lookup);
  }

  /** Cancelling the unpacking cancels the job that needs it, and the other way round. */
  private async unpackBeneath(top: Entry, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    this.largeEntries.allowRetries();
    const entries = filesUnder(top)
      .filter((file) => this.needsUnpacking(file))
      .flatMap(({ address }) => largeEntryOn(address) ?? []);
    const cancel = (): void => this.largeEntries.cancel(entries.map(({ address }) => address.origin));
    signal?.addEventListener('abort', cancel);
    const copies = await Promise.all(entries.map((entry) => this.largeEntries.unpack(entry)));
    signal?.removeEventListener('abort', cancel);
    if (copies.includes(CANCELLED)) throw cancelled();
  }

  /** Reads the tables beneath `tops`. Each of `wanted` that holds one zipped disc, and no game yet, has it unpacked. */
  private async listTables(
    tops: Entry[],
    view: { tree: Entry },
    onProgress?: OnProgress,
    wanted = tops,
  ): Promise<void> {
    await listBeneath(tops, hasTable, this.listingJobs(this.lookup(view, false)), onProgress);
    const discs = wanted.flatMap((top) => {
      const files = onlyWaitingDisc(top, this.formats.all);
      return files.length > 0 && onlyGameIn([top], this.host.game) ? [] : files;
    });
    if (discs.length === 0) return;
    await listArchives(discs, this.listingJobs(this.lookup(view)));
    // What was unpacked may prove to be a ZIP that holds one disc in its turn.
    await this.listTables(
      tops,
      view,
      onProgress,
      discs.filter(({ children }) => children),
    );
  }

  private async loadEditing(): Promise<Editing | undefined> {
    const { storage } = this.host;
    if (!storage) return undefined;
    const { Editing } = await import('./editing');
    this.editing ??= new Editing(this as Workspace, storage);
    return this.editing;
  }

  private async earlierRootOf(name: string, files: PickedFile[]): Promise<string | undefined> {
    for (const [root, drop] of this.drops)
      if (sameName(drop.name, name) && (await isSameOnDisk(drop.files, files, this.host.files))) return root;
    return undefined;
  }

  private async buildRoot(name: string, picked: PickedFile[]): Promise<Entry> {
    const files = withoutInstallFolders(picked, this.host.game);
    return buildRoot(
      this.tree,
      name,
      files,
      await this.listingJobs()((api) => api.kindsOf(files.map(({ path }) => baseName(path)))),
    );
  }

  /** New roots are listed in a copy of the tree, where an archive can find the files that came with it. */
  private async listNew(roots: Entry[], onProgress?: OnProgress): Promise<void> {
    if (this.formats.all.length === 0)
      this.formats = new FormatCatalogue(await this.listingJobs()((api) => api.formats()));
    const staging = copyTree(this.tree);
    staging.children = [
      ...roots,
      ...(staging.children ?? []).filter(({ name }) => !roots.some((root) => root.name === name)),
    ];
    for (const root of roots) root.parent = staging;
    this.largeEntries.allowRetries();
    await this.listTables(roots, { tree: staging }, onProgress);
    for (const root of roots) root.parent = this.tree;
  }

  private async addRoots(picked: PickedFile[], { onProgress, isKeptOut }: OpenOptions): Promise<Opened> {
    const names = new UniqueNames();
    for (const root of this.tree.children ?? []) names.claim(root.name);
    const wanted = picked.filter(({ path }) => !isClutter(path));
    const read: (ReadDrop & { isRefresh: boolean })[] = [];
    for (const [name, files] of groupBy(wanted, rootNameOf)) {
      const earlier = await this.earlierRootOf(name, files);
      read.push({
        root: await this.buildRoot(earlier ?? names.claim(name), files),
        isRefresh: earlier !== undefined,
        name,
        files,
      });
    }
    await this.listNew(rootsOf(read), onProgress);

    const added = read.filter(({ root, isRefresh }) => isRefresh || !isKeptOut?.(root));
    const roots = await this.putInTree(added);
    const discs = await rejoinDiscs(this.tree, roots, (earlier) => this.readAgain(earlier));
    const others = rootsOf(read).filter((root) => !roots.includes(root));
    return { roots, others, discs, isRefresh: added.some(({ isRefresh }) => isRefresh) };
  }

  /** Each root takes the place of an open one of its name. */
  private async putInTree(read: ReadDrop[]): Promise<Entry[]> {
    const roots = rootsOf(read);
    if (roots.length === 0) return roots;
    for (const { root, name, files } of read) this.drops.set(root.name, { name, files });
    const byName = new Map([...(this.tree.children ?? []), ...roots].map((root) => [root.name, root]));
    this.change(() => setChildren(this.tree, [...byName.values()]));
    await this.editing?.follow(roots);
    return roots;
  }

  /** Lists open roots anew, so that they find the files that have been opened since. */
  private async readAgain(roots: Entry[]): Promise<Entry[]> {
    const read: ReadDrop[] = [];
    for (const { name } of roots) {
      const drop = this.drops.get(name);
      if (drop) read.push({ ...drop, root: await this.buildRoot(name, drop.files) });
    }
    if (read.length > 0) await this.listNew(rootsOf(read));
    // The user may have closed one meanwhile.
    return this.putInTree(read.filter(({ root }) => this.drops.has(root.name)));
  }
}
