import { FormatCatalogue } from '../assets/catalogue';
import { folded } from '../assets/names';
import type { NameInside, SearchGroup } from '../inspect/names-inside';
import { type Entry, entriesUnder, type FileEntry, fileRef, filesUnder } from '../library/entry';
import { inBatches } from './batches';
import { Haystack, type Matching } from './haystack';
import type { Workspace } from './workspace';

export interface SearchResult extends NameInside {
  path: string;
}

export interface IndexingOptions {
  /** Gets the share of the files that have been read, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Awaited before each batch of files is read, so that the host can let more urgent work go first. */
  whenIdle?: () => Promise<void>;
  /** The game's own name for an entry, by which it is found too. */
  titleOf?: (entry: Entry) => string | undefined;
}

const PATHS_AT_ONCE = 3000;
const LONGEST_QUERY = 60;

const nextTask = (): Promise<void> => new Promise((done) => setTimeout(done));

/** Finds a workspace's files by their paths, and by the names and text inside them. It can be searched while it grows. */
export class SearchIndex {
  private haystacks = new Map<SearchGroup, Haystack<SearchResult>>();
  private titlesByPath = new Map<string, string>();
  private namesByRevision = new Map<number, NameInside[]>();
  private indexedVersion = -1;
  private building = Promise.resolve();

  constructor(
    private readonly workspace: Pick<Workspace, 'tree' | 'versions' | 'run' | 'listEverything' | 'needsUnpacking'>,
    private readonly options: IndexingOptions = {},
  ) {}

  /** Brings the index up to date. Only files that have changed are read again. */
  refresh(): Promise<void> {
    const version = this.workspace.versions.contentVersion;
    if (version !== this.indexedVersion) {
      this.indexedVersion = version;
      const isCurrent = (): boolean => version === this.indexedVersion;
      this.building = this.build(isCurrent).catch((error: unknown) => {
        // The next refresh tries again, as it should after a worker has stopped.
        if (isCurrent()) this.indexedVersion = -1;
        throw error;
      });
    }
    return this.building;
  }

  /**
   * The best `most` results of each group. Where nothing matches as typed, the first or last word may name the place,
   * as in "city road". Failing that, typing slips are forgiven.
   */
  search(query: string, most: number): SearchResult[] {
    const needle = folded(query).trim().slice(0, LONGEST_QUERY);
    if (!needle) return [];
    const words = needle.split(/\s+/);
    let found = this.find(needle, 'exact', most);
    if (words.length > 1) {
      if (found.length === 0) found = this.find(words.slice(1).join(' '), 'exact', most, words[0]);
      if (found.length === 0) found = this.find(words.slice(0, -1).join(' '), 'exact', most, words.at(-1));
    }
    return found.length > 0 ? found : this.find(needle, 'forgiving', most);
  }

  private find(needle: string, matching: Matching, most: number, place = ''): SearchResult[] {
    const titled = [...this.titlesByPath].filter(([, title]) => folded(title).includes(place));
    const isThere = ({ path }: SearchResult): boolean =>
      path.toLowerCase().includes(place) || titled.some(([folder]) => `${path}/`.startsWith(`${folder}/`));
    return [...this.haystacks.values()].flatMap((haystack) => haystack.find(needle, matching, most, isThere));
  }

  private add(result: SearchResult): void {
    if (!this.haystacks.has(result.group)) this.haystacks.set(result.group, new Haystack());
    this.haystacks.get(result.group)?.add(result);
  }

  /** Stops as soon as `isCurrent` says that a later build has taken over. */
  private async build(isCurrent: () => boolean): Promise<void> {
    const { workspace } = this;
    const earlier = this.namesByRevision;
    // Results come in the order of their groups, and titles lead.
    this.haystacks = new Map([['In the game', new Haystack()]]);
    [this.titlesByPath, this.namesByRevision] = [new Map(), new Map()];
    this.options.onProgress?.(0);
    // The paths that are known already go in first, because listing the packed archives takes a while.
    const added = new Set<string>();
    await this.addPaths(added, isCurrent);
    await workspace.listEverything(workspace.tree);
    await this.addPaths(added, isCurrent);
    await this.addNamesInside(earlier, isCurrent);
    if (isCurrent()) this.options.onProgress?.(1);
  }

  /** An archive may get its title only once it is listed, so this looks at the entries that it has seen before too. */
  private addTitles(): void {
    for (const entry of entriesUnder(this.workspace.tree, ({ path }) => !this.titlesByPath.has(path))) {
      const text = this.options.titleOf?.(entry);
      if (!text) continue;
      this.titlesByPath.set(entry.path, text);
      this.add({ group: 'In the game', text, path: entry.path });
    }
  }

  private async addPaths(added: Set<string>, isCurrent: () => boolean): Promise<void> {
    if (isCurrent()) this.addTitles();
    const entries = entriesUnder(this.workspace.tree, ({ path }) => path && !added.has(path));
    for (const batch of inBatches(entries, PATHS_AT_ONCE)) {
      if (!isCurrent()) return;
      for (const { path } of batch) {
        this.add({ group: 'Files', text: path, path });
        added.add(path);
      }
      await nextTask();
    }
  }

  private async addNamesInside(earlier: Map<number, NameInside[]>, isCurrent: () => boolean): Promise<void> {
    const { workspace, options } = this;
    const formats = new FormatCatalogue(await workspace.run('bulk', (api) => api.formats()));
    const searchable = formats.namesOf(({ isSearchable }) => isSearchable);
    // Models come last: they are most of the bytes, and the least searched for.
    const files = filesUnder(workspace.tree)
      .filter((file) => searchable.test(file.name) && !workspace.needsUnpacking(file))
      .sort((a, b) => Number(a.kind === 'model') - Number(b.kind === 'model'));
    const batches = inBatches<FileEntry>(files, 16, ({ kind }) => (kind === 'table' ? 4 : 1));
    for (const [index, batch] of batches.entries()) {
      await nextTask();
      await options.whenIdle?.();
      const refs = batch.map(fileRef);
      const unread = refs.filter(({ revision }) => !earlier.has(revision));
      const lists = unread.length > 0 ? await workspace.run('bulk', (api) => api.namesInside(unread)) : [];
      if (!isCurrent()) return;
      for (const file of refs) {
        const names = earlier.get(file.revision) ?? lists[unread.indexOf(file)];
        this.namesByRevision.set(file.revision, names);
        for (const name of names) this.add({ ...name, path: file.path });
      }
      options.onProgress?.((index + 1) / (batches.length + 1));
    }
  }
}
