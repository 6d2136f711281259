import type { Origin } from '../assets/address';
import { FormatCatalogue } from '../assets/catalogue';
import { groupBy } from '../assets/group-by';
import { baseName, isClutter, sameName, UniqueNames } from '../assets/names';
import { buildRoot, type PickedFile } from '../library/build-tree';
import { filesOfDisc } from '../library/disc-files';
import { copyTree, type Entry, setChildren } from '../library/entry';
import { withoutInstallFolders } from '../library/install-folder';
import { isSameOnDisk } from '../library/same-root';
import type { OnProgress } from './listing';
import { rejoinDiscs } from './rejoin-discs';
import type { Workspace } from './workspace';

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

/** Opens, refreshes and closes the folders and files at the top of a workspace's tree. */
export class Roots {
  /** What each root was opened from and under which name, by the name that it has in the tree. */
  private readonly drops = new Map<string, Drop>();

  constructor(private readonly workspace: Workspace) {}

  /** Every file that is open. */
  get files(): Origin[] {
    return [...this.drops.values()].flatMap(({ files }) => files.map(({ file }) => file));
  }

  /** Only `Workspace.open` calls this, so that openings are taken in turn. */
  async add(picked: PickedFile[], { onProgress, isKeptOut }: OpenOptions): Promise<Opened> {
    const names = new UniqueNames();
    for (const root of this.workspace.tree.children ?? []) names.claim(root.name);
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
    const discs = await rejoinDiscs(this.workspace.tree, roots, (earlier) => this.readAgain(earlier));
    const others = rootsOf(read).filter((root) => !roots.includes(root));
    return { roots, others, discs, isRefresh: added.some(({ isRefresh }) => isRefresh) };
  }

  /** Reads folders and files as `add` does, without adding them to the tree. */
  async read(files: PickedFile[]): Promise<Entry[]> {
    const drops = [...groupBy(files, rootNameOf)];
    const roots = await Promise.all(drops.map(([name, own]) => this.buildRoot(name, own)));
    await this.workspace.largeEntries.keepDuring(this.listNew(roots));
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
    const current = this.workspace.tree.children?.find(({ name }) => name === root.name);
    const closed = (current ? filesOfDisc(current) : [root]).map(({ name }) => name);
    for (const name of closed) {
      this.workspace.largeEntries.cancel(this.drops.get(name)?.files.map(({ file }) => file) ?? []);
      this.drops.delete(name);
    }
    this.workspace.change(() =>
      setChildren(
        this.workspace.tree,
        this.workspace.tree.children?.filter(({ name }) => !closed.includes(name)),
      ),
    );
    void this.workspace.editing?.inTurn(async () => this.workspace.editing?.follow([]));
    return closed;
  }

  private async earlierRootOf(name: string, files: PickedFile[]): Promise<string | undefined> {
    for (const [root, drop] of this.drops)
      if (sameName(drop.name, name) && (await isSameOnDisk(drop.files, files, this.workspace.host.files))) return root;
    return undefined;
  }

  private async buildRoot(name: string, picked: PickedFile[]): Promise<Entry> {
    const files = withoutInstallFolders(picked, this.workspace.host.game);
    return buildRoot(
      this.workspace.tree,
      name,
      files,
      await this.workspace.listingJobs()((api) => api.kindsOf(files.map(({ path }) => baseName(path)))),
    );
  }

  /** New roots are listed in a copy of the tree, where an archive can find the files that came with it. */
  private async listNew(roots: Entry[], onProgress?: OnProgress): Promise<void> {
    if (this.workspace.formats.all.length === 0)
      this.workspace.formats = new FormatCatalogue(await this.workspace.listingJobs()((api) => api.formats()));
    const staging = copyTree(this.workspace.tree);
    const others = (staging.children ?? []).filter(({ name }) => !roots.some((root) => root.name === name));
    setChildren(staging, [...roots, ...others]);
    for (const root of roots) root.parent = staging;
    this.workspace.largeEntries.allowRetries();
    await this.workspace.listTables(roots, { tree: staging }, onProgress);
    for (const root of roots) root.parent = this.workspace.tree;
  }

  /** Each root takes the place of an open one of its name. */
  private async putInTree(read: ReadDrop[]): Promise<Entry[]> {
    const roots = rootsOf(read);
    if (roots.length === 0) return roots;
    for (const { root, name, files } of read) this.drops.set(root.name, { name, files });
    const byName = new Map([...(this.workspace.tree.children ?? []), ...roots].map((root) => [root.name, root]));
    this.workspace.change(() => setChildren(this.workspace.tree, [...byName.values()]));
    await this.workspace.editing?.follow(roots);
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
