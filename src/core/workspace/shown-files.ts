// Keeps the tree showing each file of a game as its original with the changes applied.
import type { Origin } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, foldersAbove, joinPath } from '../assets/names';
import { toProblem } from '../assets/problem';
import { type Entry, entriesUnder, entryAt, type FileEntry, fileRef, isFile, newEntry, walk } from '../library/entry';
import { placeFiles } from '../library/place-file';
import type { Skipped } from '../mods/build';
import { type Change, type ChangeSet, type ContentMap, type Hash, type Target } from '../mods/change';
import { entryNames } from '../mods/edited-file';
import { FILE_AND_FOLDER } from '../mods/mod-paths';
import { hasTable, listArchives, listBeneath } from './listing';
import type { Workspace } from './workspace';

/** A file that differs from the one that was opened, or did at some time. */
export interface ShownFile {
  /** From the game's top. */
  file: string;
  /** A copy in memory, because an install replaces the file on disk. Undefined if the game has no such file. */
  original: FileEntry | undefined;
  /** The hash of `original`, or null if there is none. Undefined if it could not be read. */
  originalState?: Hash | null;
  /** What is in the tree. Undefined if the file is deleted. */
  shown: FileEntry | undefined;
  /** What `shown` was built from, as JSON. Undefined if it has yet to be built. */
  signature?: string;
  /** How changes name each entry of `shown`, in the order of its table. */
  entries?: string[];
  skipped: Skipped[];
  faults: string[];
  /** The revision of each version of each entry, so that one that did not change keeps its thumbnail and its caches. */
  revisions: Map<string, number>;
}

type Unbuilt = Pick<ShownFile, 'original' | 'originalState' | 'revisions'>;

const signatureOf = (changes: Change[], edition: string | undefined, isBlocked = false): string =>
  JSON.stringify([changes, edition, isBlocked]);

const blobBehind = (entry: FileEntry | undefined): Blob | undefined =>
  entry?.address.origin instanceof Blob ? entry.address.origin : undefined;

const asOriginal = (file: string, { original, originalState, revisions }: Unbuilt): ShownFile => ({
  file,
  original,
  originalState,
  shown: original,
  revisions,
  skipped: [],
  faults: [],
});

export class ShownFiles {
  /** By the key of their file. */
  readonly files = new Map<string, ShownFile>();
  private readonly hashes = new WeakMap<Blob, Hash>();

  constructor(
    private readonly workspace: Workspace,
    /** The path of the game's top in the tree. */
    private readonly top: string,
  ) {}

  pathOf(file: string): string {
    return file ? joinPath(this.top, file) : this.top;
  }

  originalOf(file: string): FileEntry | undefined {
    const known = this.files.get(file.toLowerCase());
    const entry = known ? known.original : entryAt(this.workspace.tree, this.pathOf(file));
    return entry && isFile(entry) ? entry : undefined;
  }

  /** How changes name this file of the tree, or this entry of `holder`. */
  targetOf(entry: Entry, holder: Entry): Target {
    const file = holder.path.slice(this.top.length).replace(/^\//, '');
    if (entry === holder) return { file };
    const members = holder.archive?.members ?? [];
    const names = this.files.get(file.toLowerCase())?.entries ?? entryNames(members);
    return { file, entry: names[members.findIndex((member) => member === entry.member)] };
  }

  /** The entry of the tree that shows a target now, whatever it has been renamed to. */
  entryOf({ file, entry }: Target): Entry | undefined {
    const holder = entryAt(this.workspace.tree, this.pathOf(file));
    if (entry === undefined || !holder?.archive) return entry === undefined ? holder : undefined;
    const names = this.files.get(file.toLowerCase())?.entries ?? entryNames(holder.archive.members);
    const member = holder.archive.members[names.findIndex((name) => name.toLowerCase() === entry.toLowerCase())];
    return member && entriesUnder(holder, (inner) => inner.member === member).at(0);
  }

  /** What the tree shows for a file, if that was built without a flaw from this original and these changes. */
  builtFrom(file: string, originalState: Hash | null, changes: Change[], edition?: string): Blob | undefined {
    const known = this.files.get(file.toLowerCase());
    if (known?.originalState !== originalState || known.signature !== signatureOf(changes, edition)) return undefined;
    return known.skipped.length + known.faults.length === 0 ? blobBehind(known.shown) : undefined;
  }

  /** The copy of a file's original, or what the tree shows for it, if that is known to have this hash. */
  blobWith(file: string, state: Hash): Blob | undefined {
    const known = this.files.get(file.toLowerCase());
    if (known?.originalState === state) return blobBehind(known.original);
    const shown = blobBehind(known?.shown);
    return shown && this.hashes.get(shown) === state ? shown : undefined;
  }

  async hashOf(blob: Blob): Promise<Hash> {
    const hash = this.hashes.get(blob) ?? (await this.workspace.run('action', (api) => api.hashOfBlob(blob)));
    this.hashes.set(blob, hash);
    return hash;
  }

  /** Forgets the files beneath roots that have been opened again or closed. */
  forget(isGone: (path: string) => boolean): void {
    for (const [key, { file }] of this.files) if (isGone(this.pathOf(file))) this.files.delete(key);
  }

  /** Takes other bytes than those in the tree for a file's original. They show at the next `place`. */
  async setOriginal(file: string, original: Blob | undefined, originalState: Hash | null): Promise<void> {
    const entry = original && (await this.entryFor(file, original));
    this.files.set(file.toLowerCase(), asOriginal(file, { original: entry, originalState, revisions: new Map() }));
  }

  /** Builds the files whose changes are not those that the tree shows. Nothing in the tree changes yet. */
  async build(
    changesOf: Map<string, Change[]>,
    contentsFor: (changes: Change[]) => Promise<ContentMap>,
    edition?: string,
  ): Promise<ShownFile[]> {
    const folders = new Set([...changesOf.keys()].flatMap(foldersAbove));
    const building = [...new Set([...this.files.keys(), ...changesOf.keys()])].flatMap((key) => {
      const changes = changesOf.get(key) ?? [];
      const known = this.files.get(key);
      const file = known?.file ?? changes[0].file;
      const isBlocked = changes.length > 0 && !this.originalOf(file) && (folders.has(key) || this.isTaken(file));
      const signature = signatureOf(changes, edition, isBlocked);
      if (known?.signature === signature) return [];
      return this.buildOrFail(file, signature, async (base) => {
        if (isBlocked) throw new Error(FILE_AND_FOLDER);
        return this.buildOne(file, base, { changes, contents: await contentsFor(changes) }, edition);
      });
    });
    return Promise.all(building);
  }

  place(built: ShownFile[]): void {
    // A root may have been closed while its files were being built.
    const open = built.filter(({ file }) => entryAt(this.workspace.tree, this.pathOf(file).split('/')[0]));
    if (open.length === 0) return;
    this.workspace.change(() => {
      const { tree } = this.workspace;
      const isOnDisk = (entry?: Entry): boolean =>
        entry !== undefined && isFile(entry) && entry.parent?.kind === 'folder';
      const places = open.map(({ file, shown }) => ({ path: this.pathOf(file), file: shown }));
      for (const result of open) this.files.set(result.file.toLowerCase(), result);
      // What goes comes first, because a new folder may take the name of a file that goes.
      placeFiles(
        tree,
        places.filter(({ path, file }) => !file && isOnDisk(entryAt(tree, path))),
      );
      placeFiles(
        tree,
        places.filter(({ file }) => file),
      );
    });
  }

  /** Whether a new file would have the name of a folder, or lie beneath one of the game's files. */
  private isTaken(file: string): boolean {
    const isFolder = entryAt(this.workspace.tree, this.pathOf(file))?.kind === 'folder';
    return isFolder || foldersAbove(file).some((above) => this.originalOf(above));
  }

  /** A file that cannot be built shows as its original, and stops neither the other files nor later steps. */
  private async buildOrFail(
    file: string,
    signature: string,
    build: (base: Unbuilt) => Promise<ShownFile>,
  ): Promise<ShownFile> {
    const known = this.files.get(file.toLowerCase());
    let base: Unbuilt = known ?? { original: this.originalOf(file), revisions: new Map() };
    try {
      if (!known) base = await this.copyOriginal(file);
      return { ...(await build(base)), signature };
    } catch (error) {
      return { ...asOriginal(file, base), signature, faults: [toProblem(error).message] };
    }
  }

  private async buildOne(file: string, base: Unbuilt, set: ChangeSet, edition?: string): Promise<ShownFile> {
    const [unchanged, { original, revisions }] = [asOriginal(file, base), base];
    if (set.changes.length === 0) return unchanged;
    const name = baseName(this.pathOf(file));
    const { blob, entries, skipped, faults } = await this.workspace.run('action', (api) =>
      api.buildBlob(name, original && fileRef(original), set, edition),
    );
    const shown = blob && (await this.entryFor(file, blob));
    if (shown) {
      shown.isEdited = true;
      this.keepRevisions(shown, entries, set.changes, revisions);
    }
    return { ...unchanged, shown, entries, skipped, faults };
  }

  private async copyOriginal(file: string): Promise<Unbuilt> {
    const opened = this.originalOf(file);
    const revisions = new Map<string, number>();
    if (!opened) return { original: undefined, originalState: null, revisions };
    const { blob, hash } = await this.workspace.run('action', (api) => api.copyOf(fileRef(opened)));
    const original = await this.entryFor(file, blob);
    original.revision = opened.revision;
    for (const entry of [opened, original]) this.keepRevisions(entry, undefined, [], revisions);
    return { original, originalState: hash, revisions };
  }

  private keepRevisions(
    archive: Entry,
    entries: string[] | undefined,
    changes: Change[],
    revisions: Map<string, number>,
  ): void {
    const members = archive.archive?.members ?? [];
    const names = entries ?? entryNames(members);
    const nameOf = new Map(members.map((member, index) => [member, names[index].toLowerCase()]));
    const changesOf = groupBy(changes, ({ entry }) => entry?.toLowerCase());
    for (const inner of entriesUnder(archive)) {
      const name = inner.member && nameOf.get(inner.member);
      if (name === undefined) continue;
      const own = [...(changesOf.get(undefined) ?? []), ...(changesOf.get(name) ?? [])];
      const version = JSON.stringify([name, own]);
      inner.revision = revisions.get(version) ?? inner.revision;
      inner.isEdited = own.length > 0;
      revisions.set(version, inner.revision);
    }
  }

  private async entryFor(file: string, origin: Origin): Promise<FileEntry> {
    const { workspace } = this;
    // The names that the tree has keep their spelling.
    const wanted = this.pathOf(file);
    const { entry: nearest, isFound } = walk(workspace.tree, wanted);
    const path = nearest.path + wanted.slice(nearest.path.length);
    const name = baseName(path);
    const [kind] = await workspace.run('action', (api) => api.kindsOf([name]));
    const parent = isFound ? nearest.parent : nearest;
    const entry = { ...newEntry(name, parent, { kind, size: origin.size }), path, address: { origin, steps: [] } };
    const run: Parameters<typeof listArchives>[1] = (job) => workspace.run('action', job);
    if (entry.kind === 'archive' || (isFound && nearest.archive)) await listArchives([entry], run);
    await listBeneath([entry], hasTable, run);
    return entry;
  }
}
