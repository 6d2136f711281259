import { create } from 'zustand';
import { isClutter, sameName, UniqueNames } from '../../core/assets/names';
import { attachListing, buildRoot, type PickedFile } from '../../core/library/build-tree';
import { copyTree, type Entry, entryAt, type FileEntry, fileRef, filesUnder, walk } from '../../core/library/entry';
import { isSameOnDisk } from '../../core/library/same-root';
import { background, foreground, inBatches, library } from './jobs';
import { attempt, notify } from './notices';
import { navigate, useRoute } from './route';

export interface Progress {
  label: string;
  done?: number;
  total?: number;
}

interface LibraryState {
  /** Changes whenever the tree does. */
  treeVersion: number;
  /** Changes when files come, go or change, but not when an archive is merely listed. */
  contentVersion: number;
  opening?: Progress;
}

/** Collects the files of a drop or a picker, reporting how many it has so far. */
export type Gather = (onCount: (count: number) => void) => Promise<PickedFile[]>;

export const useLibrary = create<LibraryState>(() => ({ treeVersion: 0, contentVersion: 0 }));

/** Filled in by the edits, which depend on the library and not the other way round. */
export const refreshHooks = { reapplyEdits: (): Promise<void> => Promise.resolve() };

const ARCHIVES_A_JOB = 16;
const drops = new Map<Entry, { name: string; files: PickedFile[] }>();

export const announceTree = (): void => useLibrary.setState(({ treeVersion }) => ({ treeVersion: treeVersion + 1 }));

export function announceContent(): void {
  library.size = library.children?.reduce((sum, root) => sum + root.size, 0) ?? 0;
  useLibrary.setState(({ treeVersion, contentVersion }) => ({
    treeVersion: treeVersion + 1,
    contentVersion: contentVersion + 1,
  }));
}

/** Reads the tables of these files. One that turns out not to be an archive stays a file. */
export async function listArchives(files: FileEntry[], onProgress?: (done: number) => void): Promise<void> {
  let done = 0;
  await Promise.all(
    inBatches(files, ARCHIVES_A_JOB).map(async (batch) => {
      const listings = await background.run((api) => api.list(batch.map(fileRef)));
      for (const [index, listing] of listings.entries())
        if (listing && !batch[index].children) attachListing(batch[index], listing);
      done += batch.length;
      onProgress?.(done);
    }),
  );
}

const tried = new WeakSet<Entry>();
const LEAST_DISC = 17 * 2048;

const hasTable = ({ kind, name, size }: Entry): boolean =>
  kind === 'archive' || (kind === 'unknown' && size >= LEAST_DISC && /\.(bin|img)$/i.test(name));

/** Lists the archives beneath `tops`, and those inside them. Gives whether there were any. */
async function listBeneath(
  tops: Entry[],
  isWanted: (entry: Entry) => boolean,
  onProgress?: (done: number, total: number) => void,
): Promise<boolean> {
  const files = tops.flatMap(filesUnder).filter((file) => isWanted(file) && !tried.has(file));
  if (files.length === 0) return false;
  await listArchives(files, (done) => onProgress?.(done, files.length));
  for (const file of files) tried.add(file);
  await listBeneath(
    files.filter(({ children }) => children),
    isWanted,
    onProgress,
  );
  return true;
}

/** Before a job over everything beneath `top`: lists the packed archives, which opening leaves alone. */
export async function listEverything(top: Entry): Promise<void> {
  if (await listBeneath([top], (entry) => entry.kind === 'packed' || hasTable(entry))) announceTree();
}

/** For a long job on `top`: the library as it is now, with all of `top` listed. Closing or editing files leaves it alone. */
export async function snapshotFor(top: Entry): Promise<{ tree: Entry; entry: Entry }> {
  const { children } = library;
  await listEverything(top);
  const tree = copyTree({ ...library, children });
  const entry = entryAt(tree, top.path);
  if (!entry) throw new Error(`${top.path} is no longer open.`);
  return { tree, entry };
}

async function earlierDropOf(name: string, files: PickedFile[]): Promise<Entry | undefined> {
  for (const [root, drop] of drops)
    if (sameName(drop.name, name) && (await isSameOnDisk(drop.files, files))) return root;
  return undefined;
}

function freeRootName(name: string, taken: Entry[]): string {
  const names = new UniqueNames();
  for (const root of taken) names.claim(root.name);
  return names.claim(name);
}

function groupByRoot(files: PickedFile[]): Map<string, PickedFile[]> {
  return Map.groupBy(files, ({ path }) => path.split('/')[0]);
}

async function addRoots(picked: PickedFile[]): Promise<void> {
  let roots = library.children ?? [];
  const added: Entry[] = [];
  let isRefresh = false;
  for (const [name, files] of groupByRoot(picked)) {
    const kinds = await background.run((api) => api.kindsOf(files.map(({ file }) => file.name)));
    const earlier = await earlierDropOf(name, files);
    const root = buildRoot(library, earlier?.name ?? freeRootName(name, roots), files, kinds);
    roots = earlier ? roots.map((other) => (other === earlier ? root : other)) : [...roots, root];
    if (earlier) drops.delete(earlier);
    drops.set(root, { name, files });
    added.push(root);
    isRefresh ||= earlier !== undefined;
  }

  await listBeneath(added, hasTable, (done, total) =>
    useLibrary.setState({ opening: { label: 'Reading archive tables', done, total } }),
  );
  const wasEmpty = library.children?.length === 0;
  library.children = roots.filter((root) => drops.has(root));
  if (isRefresh) await refreshHooks.reapplyEdits();
  announceContent();
  if (isRefresh) notify(`Refreshed ${added.map(({ name }) => name).join(', ')}.`);

  // A URL from an earlier visit is followed, and a model on screen stays, since the drop may be its textures.
  const { entry, isFound } = walk(library, useRoute.getState().path);
  const isStaying =
    entry !== library && (wasEmpty || isRefresh || (isFound && entry.kind === 'model' && added[0].kind === 'picture'));
  if (!isStaying) navigate({ path: added.length === 1 ? added[0].path : '' }, wasEmpty ? 'replace' : 'push');
}

let lastOpening: Promise<unknown> = Promise.resolve();
let openings = 0;

/** Drops are taken one after another, in the order that they came. */
export function open(gather: Gather): void {
  openings++;
  useLibrary.setState({ opening: { label: 'Finding files' } });
  background.warmUp();
  foreground.warmUp();
  const gathered = gather((done) => useLibrary.setState({ opening: { label: 'Finding files', done } }));
  const opening = Promise.all([gathered, lastOpening])
    .then(([all]) => all.filter(({ path }) => !isClutter(path)))
    .then((files) => (files.length > 0 ? addRoots(files) : notify('There are no files in what you opened.', true)))
    .finally(() => --openings === 0 && useLibrary.setState({ opening: undefined }));
  lastOpening = opening.catch(() => undefined);
  attempt('open that', () => opening);
}

export const openSample = (): void =>
  open(async () => {
    const files = await background.run((api) => api.buildSample());
    return files.map(({ path, bytes }) => ({
      path,
      file: new File([bytes], path.slice(path.lastIndexOf('/') + 1), { lastModified: 0 }),
    }));
  });

export function closeRoot(root: Entry): void {
  const wasSelected = walk(library, useRoute.getState().path.split('/')[0]).entry === root;
  drops.delete(root);
  library.children = library.children?.filter((other) => other !== root);
  if (wasSelected) navigate({ path: '' });
  announceContent();
}
