import { FormatCatalogue, type FormatDescription } from '../assets/catalogue';
import { largeEntryOn } from '../assets/large-entry';
import type { Files } from '../formats/binary/source';
import type { CoreJobs } from '../jobs/core-jobs';
import type { PickedFile } from '../library/build-tree';
import { copyTree, type Entry, entryAt, type FileEntry, filesUnder, newEntry } from '../library/entry';
import type { GameLayout } from '../library/game-layout';
import { type Lookup, lookupIn } from '../library/lookup';
import { onlyGameIn } from '../library/only-game';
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
import { type Opened, type OpenOptions, Roots } from './roots';
import { memoryScratch, type Scratch } from './scratch';
import type { Snapshot } from './snapshot';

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

/** What is open, and the workers that read it. */
export class Workspace<Api extends CoreJobs = CoreJobs> {
  /** The top of the tree, whose children are the opened folders and files. It changes in place; `subscribe` says when. */
  readonly tree: Entry = newEntry('', undefined, { children: [] });
  versions: Versions = { treeVersion: 0, contentVersion: 0 };
  /** What the workers' formats declare. It is empty until something has been opened. */
  formats = new FormatCatalogue<FormatDescription>([]);

  /** The changes and mods of what is open. It is loaded with the first opening, if the host has storage. */
  editing: Editing | undefined;

  readonly roots: Roots = new Roots(this as Workspace);
  readonly largeEntries: LargeEntries<Api>;

  private readonly queue: JobQueue<Api>;
  private readonly listeners = new Set<() => void>();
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
      editing ? editing.inTurn(() => this.roots.add(picked, options)) : this.roots.add(picked, options),
    );
    this.lastOpening = Promise.allSettled([before, opening]);
    return this.largeEntries.keepDuring(opening);
  }

  /** Every change to the files in the tree goes through here, so that running jobs keep the tree that they began with. */
  change(edit: () => void): void {
    this.view.tree = copyTree(this.tree);
    this.view = { tree: this.tree };
    edit();
    this.largeEntries.keepOnly(() => this.roots.files);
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

  /** Runs the jobs that list archives. They unpack no large ZIP entry, unless `lookup` does. */
  listingJobs(lookup = this.lookup(this.view, false)): RunJob {
    return (job) => this.enqueue('background', job as Job<Api, never>, lookup);
  }

  /** Reads the tables beneath `tops`. Each of `wanted` that holds one zipped disc, and no game yet, has it unpacked. */
  async listTables(tops: Entry[], view: { tree: Entry }, onProgress?: OnProgress, wanted = tops): Promise<void> {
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

  private async loadEditing(): Promise<Editing | undefined> {
    const { storage } = this.host;
    if (!storage) return undefined;
    const { Editing } = await import('./editing');
    this.editing ??= new Editing(this as Workspace, storage);
    return this.editing;
  }
}
