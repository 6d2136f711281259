// Makes a game's folder hold its originals with a list of mods applied. The order of the steps is what makes it safe:
// wherever it is stopped, each file is its original or has a verified copy of that, and the record knows its bytes.
import { groupBy } from '../assets/group-by';
import { folderOf, foldersAbove } from '../assets/names';
import { toProblem } from '../assets/problem';
import { type GameLayout, INSTALL_FOLDER } from '../library/game-layout';
import { allInOrder } from './all-in-order';
import { type Hash, hashesIn, type Mod } from './change';
import type { GameFolder } from './game-folder';
import { EMPTY_HASH } from './hash';
import { type InstallPlan, type InstallRequest, type InstallTools, planInstall } from './install-plan';
import {
  byLowerCase,
  CONTENTS,
  copyPath,
  DISPLACED,
  encodeRecord,
  type InstalledFile,
  type InstallRecord,
  ORIGINALS,
  RECORD_PATH,
  readRecord,
  stateAt,
  TEMPORARY,
} from './install-record';
import { removeSwapFiles } from './swap-files';
import { ChangedMeanwhile, heldVersion, loadedVersionAt, storedVersion, type Version, versionAt } from './version';

export interface InstallResult {
  /** With no mods, nothing of it is left in the folder. */
  record: InstallRecord;
  /** The game's files that were written or removed. */
  written: string[];
  /** What each file that it has looked at holds now, by its path in lower case. */
  states: Map<string, Hash | null>;
  /** Where bytes that something else had written, or an old original, are kept. */
  displaced: string[];
  /** The files that the user took as new originals, which may have mods in them. */
  newOriginals: string[];
  /** The changes that have no place, and the new originals. */
  notes: string[];
  /** Whether this run finished an earlier one that was stopped. */
  wasInterrupted: boolean;
}

type PlannedFile = InstallPlan['files'][number];

const hashesOf = (mods: Mod[]): Hash[] => hashesIn(mods.flatMap(({ changes }) => changes));

function entryFor({ path, original, wanted, disk }: PlannedFile): InstalledFile {
  // A browser that is killed while it adds a file leaves that file empty.
  const stub = disk.state && wanted.state ? [] : [EMPTY_HASH];
  return { path, original: original.state, written: wanted.state, earlier: [disk.state, ...stub] };
}

async function unfinishedRecord(
  folder: GameFolder,
  id: string,
  { mods, files }: InstallPlan,
  before: InstallRecord | undefined,
): Promise<InstallRecord> {
  const folders = new Set(before?.folders);
  const added = files.filter(({ wanted, disk }) => wanted.state && !disk.state);
  for (const above of new Set(added.flatMap(({ path }) => foldersAbove(path))))
    if (!(await folder.list(above))) folders.add(above);
  return { format: 1, id, isFinished: false, mods, files: files.map(entryFor), folders: [...folders] };
}

/** One run of an install, from the record that it found to the one that it leaves. */
class Installation {
  /** The game's files that this run has begun to write, with what each held before. */
  readonly touched = new Map<PlannedFile, Version>();
  readonly displaced: string[] = [];
  /** The files that a roll-back could not restore, because the copies of their originals were damaged or gone. */
  readonly lost: string[] = [];

  constructor(
    private readonly folder: GameFolder,
    private readonly layout: GameLayout,
    private readonly plan: InstallPlan,
    private readonly before: InstallRecord | undefined,
    private readonly unfinished: InstallRecord,
  ) {}

  /** Stores and verifies all that finishing or undoing the install needs. It writes none of the game's files. */
  async prepare(): Promise<void> {
    const { files, mods, contents } = this.plan;
    for (const { path, disk, original, displaced, hasCopy } of files) {
      if (displaced) this.displaced.push(...(await this.keepVersion(DISPLACED, path, displaced)));
      // The record may name an original only once it is on disk, in its own place or as a copy.
      if (!hasCopy && original.state !== disk.state) await this.keepVersion(ORIGINALS, path, original);
    }
    await allInOrder([...new Set(hashesOf(mods))], async (hash) => {
      const content = contents.get(hash);
      if (content) await this.keepCopy(`${CONTENTS}/${hash}`, heldVersion(content, hash));
    });
    // The other copies come after the record, because only a copy that a record names is ever deleted.
    await this.demandAlone();
    if (files.length > 0) await this.folder.write(RECORD_PATH, encodeRecord(this.unfinished));
    const replaced = files.filter(
      ({ original, wanted, hasCopy }) => !hasCopy && original.state && wanted.state !== original.state,
    );
    // Equal files of one name share a copy, which must not be written twice at once.
    const distinct = byLowerCase(replaced, ({ path, original }) => copyPath(ORIGINALS, path, original.state ?? ''));
    await allInOrder([...distinct.values()], ({ path, original }) => this.keepVersion(ORIGINALS, path, original));
  }

  /** Gives the paths of the files that it has written or removed. */
  async writeFiles(): Promise<string[]> {
    const files = this.plan.files.filter(({ disk, wanted }) => disk.state !== wanted.state);
    // Two files that made one folder at once could each give it their own letter case. So each folder's first new file goes alone.
    const added = groupBy(
      files.filter(({ disk }) => !disk.state),
      ({ path }) => folderOf(path).toLowerCase(),
    );
    const firsts = new Set(Array.from(added.values(), ([first]) => first));
    for (const file of firsts) await this.writeFile(file);
    await allInOrder(
      files.filter((file) => !firsts.has(file)),
      (file) => this.writeFile(file),
    );
    return files.map(({ path }) => path);
  }

  async finish(): Promise<InstallRecord> {
    const { unfinished, before, plan } = this;
    const files = unfinished.files.filter(({ original, written }) => original !== written);
    const record = { ...unfinished, isFinished: true, files: files.map((file) => ({ ...file, earlier: [] })) };
    // An original that the user gave up for a new one is among the displaced now, so its old copy goes too.
    await this.settle([...unfinished.files, ...(before?.files ?? [])], plan.mods.length > 0 ? record : undefined);
    return record;
  }

  async rollBack(): Promise<void> {
    await this.demandAlone();
    for (const [{ path, wanted }, disk] of this.touched) {
      const state = await stateAt(this.folder, path);
      if (state === disk.state) continue;
      if (state !== wanted.state && state !== EMPTY_HASH) throw new Error(`Something else has written ${path}.`);
      await this.put(path, disk).catch((error: unknown) => {
        if (!(error instanceof ChangedMeanwhile)) throw error;
        this.lost.push(path);
      });
    }
    if (this.lost.length > 0) throw new Error('Some originals are lost.');
    const inPlace = this.plan.files.filter(({ disk, original }) => disk.state === original.state);
    await this.settle(inPlace.map(entryFor), this.before);
  }

  /** Leaves `settled` as the record, and deletes what that does not need. Of the originals, only copies of `files` go. */
  private async settle(files: InstalledFile[], settled: InstallRecord | undefined): Promise<void> {
    const { folder } = this;
    const copiesOf = (some: InstalledFile[]): string[] =>
      some.flatMap(({ path, original }) => (original ? copyPath(ORIGINALS, path, original).toLowerCase() : []));
    await this.demandAlone();
    const needed = new Set(copiesOf(settled?.files ?? []));
    const remove = (paths: string[]): Promise<unknown> => allInOrder(paths, (path) => folder.remove(path));
    await remove([...new Set(copiesOf(files))].filter((path) => !needed.has(path)));
    await removeSwapFiles(folder, this.before);
    // A folder that still holds something stays.
    for (const path of this.unfinished.folders.toSorted((a, b) => b.length - a.length)) await folder.remove(path);

    await (settled ? folder.write(RECORD_PATH, encodeRecord(settled)) : folder.remove(RECORD_PATH));
    const used = new Set(hashesOf(settled?.mods ?? []));
    for (const place of [CONTENTS, TEMPORARY])
      await remove(((await folder.list(place)) ?? []).flatMap((name) => (used.has(name) ? [] : `${place}/${name}`)));
    for (const place of [CONTENTS, TEMPORARY, ORIGINALS, DISPLACED, INSTALL_FOLDER]) await folder.remove(place);
  }

  /** The page and the command share no lock, so each makes sure that the other has not begun an install meanwhile. */
  private async demandAlone(): Promise<void> {
    const id = (await readRecord(this.folder, this.layout))?.id;
    if (id !== this.unfinished.id && id !== this.before?.id)
      throw new Error('Another install is running in this folder.');
  }

  private async writeFile(file: PlannedFile): Promise<void> {
    const { path, disk, original, wanted } = file;
    const data = await wanted.read();
    // An original can be put back from its copy. Anything else may be nowhere but here, so it stays in memory until the end.
    const copy = disk.state && disk.state === original.state && copyPath(ORIGINALS, path, disk.state);
    const kept = disk.isHeld ? disk : copy && storedVersion(this.folder, copy, disk.state);
    const found = await (kept ? versionAt : loadedVersionAt)(this.folder, path);
    if (found.state !== disk.state) throw new ChangedMeanwhile(path);
    this.touched.set(file, kept || found);
    await this.put(path, heldVersion(data, wanted.state));
  }

  private async put(path: string, version: Version): Promise<void> {
    const data = await version.read();
    await (data ? this.folder.write(path, data) : this.folder.remove(path));
    if ((await stateAt(this.folder, path)) !== version.state)
      throw new Error(`${path} does not read back as it was written.`);
  }

  private async keepCopy(path: string, version: Version): Promise<void> {
    if ((await stateAt(this.folder, path)) !== version.state) await this.put(path, version);
  }

  /** Gives the path of the copy, if the file has any bytes to keep. */
  private async keepVersion(place: string, path: string, version: Version): Promise<string[]> {
    if (!version.state) return [];
    const copy = copyPath(place, path, version.state);
    await this.keepCopy(copy, version);
    return [copy];
  }
}

const NOT_FINISHED =
  'The install is not finished, and the originals are safe. Install again to finish it, or remove the mods.';

/** What the user is left with when a failed install could not be undone. */
function describeRemains({ lost, touched }: Installation): string {
  if (lost.length > 0)
    return `The install is not finished, and something else has damaged the copy of ${lost.join(' and ')}. Put the game’s own back, and then install again or remove the mods.`;
  return touched.size > 0 ? NOT_FINISHED : 'None of the game’s files was changed.';
}

/** Installing, removing and finishing an interrupted install are all this, with the list that should be there afterwards. */
export async function install(
  folder: GameFolder,
  request: InstallRequest,
  tools: InstallTools,
): Promise<InstallResult> {
  const before = await readRecord(folder, tools.layout);
  const plan = await planInstall(folder, before, request, tools);
  const unfinished = await unfinishedRecord(folder, request.id, plan, before);
  const run = new Installation(folder, tools.layout, plan, before, unfinished);
  let written: string[];
  try {
    await run.prepare();
    written = await run.writeFiles();
  } catch (error) {
    const outcome = await run.rollBack().then(
      () => 'The game’s files are as they were before.',
      () => describeRemains(run),
    );
    throw new Error(`${toProblem(error).message} ${outcome}`, { cause: error });
  }
  const record = await run.finish().catch((error: unknown) => {
    throw new Error(`${toProblem(error).message} ${NOT_FINISHED}`, { cause: error });
  });
  const states = new Map(plan.files.map(({ path, wanted }) => [path.toLowerCase(), wanted.state]));
  const newOriginals = plan.files.filter(({ decision }) => decision === 'original').map(({ path }) => path);
  const taken = newOriginals.map((path) => `${path}: It counts as the original now, with any mods that were in it.`);
  return {
    record,
    written,
    states,
    displaced: run.displaced,
    newOriginals,
    notes: plan.notes.concat(taken),
    wasInterrupted: before?.isFinished === false,
  };
}
