// Compares two folders, archives or files, down to the parts of the files in them.
import type { Archive } from '../assets/archive';
import { baseName, compareNames, isClutter, joinPath, sameName } from '../assets/names';
import type { PartDifference, Status } from '../inspect/differences';
import { type Pair, pairByName, pairRenamed } from '../inspect/differences-pairs';
import { type Entry, type FileEntry, fileRef, isAlias, isFile, lineage, walk } from '../library/entry';
import { type GameLayout, INSTALL_FOLDER } from '../library/game-layout';
import { inBatches } from './batches';
import { isListable, listArchives, type OnProgress, type RunJob } from './listing';
import type { Workspace } from './workspace';

/** A file or an entry that is not the same on both sides. */
export interface Difference {
  /** From the top of the new side, or of the old one if it was removed. It is empty where the sides are the files. */
  path: string;
  /** A `repacked` archive has other bytes, but the same entries. */
  status: Status | 'repacked' | 'unreadable';
  /** Its old path, if it was renamed. */
  from?: string;
  before?: FileEntry;
  after?: FileEntry;
  note?: string;
  /** What differs inside it, if it is an archive. */
  entries: Difference[];
  /** What differs inside it otherwise. */
  parts: PartDifference[];
}

export interface Comparison {
  before: Entry;
  after: Entry;
  /** How many files the two sides have between them. An archive counts as one. */
  files: number;
  differences: Difference[];
}

export interface CompareOptions {
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

interface PlacedFile {
  path: string;
  file: FileEntry;
}

const BATCH_BYTES = 16 << 20;
/** Opening a file takes about as long as comparing this many bytes. */
const COST_OF_A_FILE = 0x20000;
const weightOf = ({ file }: PlacedFile): number => file.size + COST_OF_A_FILE;

function differenceOf(pair: Pair<PlacedFile>, status: Difference['status'], more?: Partial<Difference>): Difference {
  const { path } = pair[1] ?? pair[0];
  return { path, status, before: pair[0]?.file, after: pair[1]?.file, entries: [], parts: [], ...more };
}

/** Says how two archives differ whose entries are the same. */
function repackingNote(...archives: Archive[]): string {
  const [before, after] = archives.map(({ members }) => members.map(({ name }) => name).join('\n'));
  const simple = (names: string): string => names.toLowerCase().replaceAll('\\', '/');
  if (simple(before) !== simple(after)) return 'It has the same entries, in another order.';
  if (before !== after) return 'It has the same entries, with another spelling of their names.';
  return 'It has the same entries. Only the bytes around them differ, such as padding.';
}

/** Such an archive, like a CUE sheet, may have the same bytes as another and yet list other contents. */
const drawsOnOtherFiles = (entry: Entry): boolean =>
  isAlias(entry) || Boolean(entry.archive?.members.some(({ steps }) => steps.some(({ kind }) => kind === 'stretches')));

/** One run of a comparison. */
class Comparer {
  constructor(
    private readonly workspace: Workspace,
    private readonly run: RunJob,
  ) {}

  /** Pairs the files of two folders or archives. An archive among them counts as one file. */
  pairsIn(before: Entry, after: Entry, path: string): Pair<PlacedFile>[] {
    const filesOf = (side: Entry, other: Entry): PlacedFile[] => {
      // A folder that was extracted from an archive has a manifest, which is none of the archive's entries.
      const manifest = side.archive?.repacking ? undefined : other.archive?.repacking?.manifestName;
      // A folder never shows a file such as Thumbs.db, so an entry of that name counts only between two such archives.
      const countsClutter = side.archive?.repacking && other.archive?.repacking;
      return this.filesIn(side, path)
        .filter(({ file }) => file.parent !== side || !sameName(file.name, manifest ?? ''))
        .filter((placed) => countsClutter || !isClutter(placed.path));
    };
    return pairByName(filesOf(before, after), filesOf(after, before), (file) => file.path);
  }

  /** `onDone` is called with the weight of each pair that is finished. */
  async compareAll(pairs: Pair<PlacedFile>[], onDone?: (weight: number) => void): Promise<Difference[]> {
    const both = pairs.filter((pair): pair is [PlacedFile, PlacedFile] => pair.every(Boolean));
    const batches = inBatches(both, BATCH_BYTES, ([, now]) => weightOf(now)).map(async (batch) => {
      const verdicts = await this.run((api) =>
        api.areSame(batch.map(([old, now]) => [fileRef(old.file), fileRef(now.file)])),
      );
      return Promise.all(
        batch.map(async (pair, index) => {
          const verdict = verdicts[index];
          const found =
            typeof verdict === 'string'
              ? [differenceOf(pair, 'unreadable', { note: verdict })]
              : verdict
                ? []
                : [await this.lookInside(pair)];
          onDone?.(weightOf(pair[1]));
          return found;
        }),
      );
    });
    const found = await Promise.all([...batches, this.unpaired(pairs.filter((pair) => !pair.every(Boolean)))]);
    return found.flat(2).sort((a, b) => compareNames(a.path, b.path));
  }

  private filesIn(folder: Entry, path: string): PlacedFile[] {
    const { children = [] } = folder;
    const { dataFolders } = this.workspace.host.game;
    const isGame = children.some((child) => dataFolders.some((name) => sameName(name, child.name)));
    return children
      .filter(({ name }) => !isGame || !sameName(name, INSTALL_FOLDER))
      .flatMap((child) => {
        const own = joinPath(path, child.name);
        return isFile(child) ? [{ path: own, file: child }] : this.filesIn(child, own);
      });
  }

  /** Tells the renamed from the added and removed. Only a file whose size occurs on both sides needs to be read. */
  private async unpaired(pairs: Pair<PlacedFile>[]): Promise<Difference[]> {
    const [gone, come] = [0, 1].map((side) => new Set(pairs.map((pair) => pair[side]?.file.size)));
    const candidates = pairs
      .map((pair) => pair[1] ?? pair[0])
      .filter(({ file: { size } }) => size > 0 && gone.has(size) && come.has(size));
    const digests = new Map<PlacedFile, string | undefined>();
    await Promise.all(
      inBatches(candidates, BATCH_BYTES, weightOf).map(async (batch) => {
        const found = await this.run((api) => api.digests(batch.map(({ file }) => fileRef(file))));
        for (const [index, placed] of batch.entries()) digests.set(placed, found[index]);
      }),
    );
    // Among equal files, one that has only moved is paired with its namesake.
    const moved = pairRenamed(pairs, (placed) => {
      const digest = digests.get(placed);
      return digest && digest + baseName(placed.path).toLowerCase();
    });
    return pairRenamed(moved, (placed) => digests.get(placed)).map((pair) =>
      pair[0] && pair[1]
        ? differenceOf(pair, 'renamed', { from: pair[0].path })
        : differenceOf(pair, pair[0] ? 'removed' : 'added'),
    );
  }

  private async lookInside(pair: [PlacedFile, PlacedFile]): Promise<Difference> {
    const [{ file: before }, { file: after, path }] = pair;
    await this.list(before, after);
    if (!before.archive || !after.archive || isAlias(before) || isAlias(after)) {
      const found = await this.run((api) => api.contentDifferences(fileRef(before), fileRef(after)));
      return differenceOf(pair, 'changed', found);
    }
    const entries = await this.compareAll(this.pairsIn(before, after, path));
    if (entries.length > 0) return differenceOf(pair, 'changed', { entries });
    return differenceOf(pair, 'repacked', { note: repackingNote(before.archive, after.archive) });
  }

  /** Opening leaves packed archives unlisted, and those that are equal can stay so. */
  list(...entries: Entry[]): Promise<void> {
    const unlisted = entries.filter((entry) => !entry.children && isListable(entry, this.workspace.formats.all));
    return listArchives(unlisted.filter(isFile), this.run);
  }
}

/** The game that a folder or ZIP only wraps, or else the entry itself. */
function unwrapped(entry: Entry, game: GameLayout): Entry {
  let inner = entry;
  while (game.installationOf(inner) !== inner && inner.children?.length === 1) inner = inner.children[0];
  return game.installationOf(inner) === inner ? inner : entry;
}

/** The sides need not be in the workspace's tree: it lends only its workers. */
export async function compareTrees(
  workspace: Workspace,
  sides: [before: Entry, after: Entry],
  { signal, onProgress }: CompareOptions = {},
): Promise<Comparison> {
  const comparer = new Comparer(workspace, (job) => workspace.run('bulk', job, signal));
  const { game } = workspace.host;
  const [before, after] = sides.map((side) => unwrapped(side, game));
  const isLikeAFolder = (side: Entry): boolean => game.installationOf(side) === side || drawsOnOtherFiles(side);
  let pairs: Pair<PlacedFile>[];
  if (isFile(before) && isFile(after) && ![before, after].some(isLikeAFolder)) {
    pairs = [
      [
        { path: '', file: before },
        { path: '', file: after },
      ],
    ];
  } else {
    await comparer.list(before, after);
    const [lone, other] = before.children ? [after, before] : [before, after];
    if (!lone.children)
      throw new Error(`${lone.name} is a single file, so it cannot be compared with the files in ${other.name}.`);
    pairs = comparer.pairsIn(before, after, '');
  }

  const total = pairs.reduce((sum, [old, now]) => sum + (old && now ? weightOf(now) : 0), 0);
  let done = 0;
  const differences = await comparer.compareAll(pairs, (weight) => onProgress?.((done += weight), total));
  return { before, after, files: pairs.length, differences };
}

/** A copy of an open entry as it is on disk, without the user's changes and with whatever is installed. */
export async function asOnDisk(workspace: Workspace, entry: Entry): Promise<Entry> {
  const { name } = lineage(entry)[1];
  const [root] = await workspace.roots.read(
    workspace.roots.pickedUnder('').filter(({ path }) => path.split('/')[0] === name),
  );
  for (;;) {
    const { entry: reached, isFound } = walk(root, entry.path.slice(name.length));
    if (isFound) return reached;
    const unlisted = isFile(reached) && !reached.children ? [reached] : [];
    await listArchives(unlisted, (job) => workspace.run('bulk', job));
    if (!unlisted.at(0)?.children) throw new Error(`${entry.path} is not on disk: a change or a mod adds it.`);
  }
}

/** Every difference, with those inside an archive following it. */
export const allDifferences = (differences: Difference[]): Difference[] =>
  differences.flatMap((difference) => [difference, ...allDifferences(difference.entries)]);
