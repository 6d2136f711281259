// Makes a game's folder hold its originals with a list of mods applied. The order of the steps is what makes it safe:
// wherever it is stopped, each file is its original or has a verified copy of that, and the record knows its bytes.
import type { Bytes } from '../assets/address';
import { folderOf } from '../assets/names';
import { toProblem } from '../assets/problem';
import { INSTALL_FOLDER } from '../library/game-layout';
import { type Hash, hashesIn } from './change';
import type { GameFolder } from './game-folder';
import { contentOf } from './hash';
import {
  type InstallPlan,
  type InstallRequest,
  type InstallTools,
  type PlannedWrite,
  planInstall,
  type Version,
} from './install-plan';
import {
  CONTENTS,
  copyPath,
  DISPLACED,
  encodeRecord,
  type InstallRecord,
  ORIGINALS,
  RECORD_PATH,
  readRecord,
  readVerified,
  stateOf,
  TEMPORARY,
} from './install-record';

export interface InstallResult {
  /** With no mods, nothing of it is left in the folder. */
  record: InstallRecord;
  /** The game's files that were written or removed. */
  written: string[];
  /** Where bytes that something else had written, or an old original, are kept. */
  displaced: string[];
  /** The changes that have no place. */
  notes: string[];
  /** Whether this run finished an earlier one that was stopped. */
  wasInterrupted: boolean;
}

async function keepCopy(folder: GameFolder, path: string, bytes: Bytes, hash: Hash): Promise<void> {
  if (await readVerified(folder, path, hash)) return;
  await folder.write(path, bytes);
  if (!(await readVerified(folder, path, hash))) throw new Error(`${path} does not read back as it was written.`);
}

async function keepVersion(
  folder: GameFolder,
  place: string,
  path: string,
  { bytes, state }: Version,
): Promise<string[]> {
  if (!bytes || !state) return [];
  await keepCopy(folder, copyPath(place, path, state), bytes, state);
  return [copyPath(place, path, state)];
}

const put = (folder: GameFolder, path: string, { bytes }: Version): Promise<void> =>
  bytes ? folder.write(path, bytes) : folder.remove(path);

async function missingFolders(folder: GameFolder, files: PlannedWrite[]): Promise<string[]> {
  const missing = new Set<string>();
  for (const { path } of files.filter(({ wanted, disk }) => wanted.bytes && !disk.bytes))
    for (let above = folderOf(path); above && !(await folder.list(above)); above = folderOf(above)) missing.add(above);
  return [...missing];
}

/** Goes from an unfinished record, which names all that may be there, to `settled`. Only what the first names is deleted. */
async function settle(
  folder: GameFolder,
  unfinished: InstallRecord,
  settled: InstallRecord | undefined,
): Promise<void> {
  const copiesOf = (record?: InstallRecord): string[] =>
    (record?.files ?? []).flatMap(({ path, original }) => (original ? copyPath(ORIGINALS, path, original) : []));
  const needed = new Set(copiesOf(settled).map((path) => path.toLowerCase()));
  for (const path of copiesOf(unfinished)) if (!needed.has(path.toLowerCase())) await folder.remove(path);
  // A folder that still holds something stays.
  for (const path of unfinished.folders.toSorted((a, b) => b.length - a.length)) await folder.remove(path);

  await (settled ? folder.write(RECORD_PATH, encodeRecord(settled)) : folder.remove(RECORD_PATH));
  const used = new Set(hashesIn(settled?.mods.flatMap(({ changes }) => changes) ?? []));
  for (const place of [CONTENTS, TEMPORARY])
    for (const name of (await folder.list(place)) ?? []) if (!used.has(name)) await folder.remove(`${place}/${name}`);
  for (const place of [CONTENTS, TEMPORARY, ORIGINALS, DISPLACED, INSTALL_FOLDER]) await folder.remove(place);
}

async function recordOf(
  folder: GameFolder,
  { mods, files }: InstallPlan,
  before?: InstallRecord,
): Promise<InstallRecord> {
  return {
    format: 1,
    id: crypto.randomUUID(),
    isFinished: false,
    mods,
    files: files.map(({ path, original, wanted, disk }) => ({
      path,
      original: original.state,
      written: wanted.state,
      earlier: [disk.state],
    })),
    folders: [...new Set([...(before?.folders ?? []), ...(await missingFolders(folder, files))])],
  };
}

/** Installing, removing and finishing an interrupted install are all this, with the list that should be there afterwards. */
export async function install(
  folder: GameFolder,
  request: InstallRequest,
  tools: InstallTools,
): Promise<InstallResult> {
  const before = await readRecord(folder, tools.layout);
  const plan = await planInstall(folder, before, request, tools);
  const unfinished = await recordOf(folder, plan, before);
  const toWrite = plan.files.filter(({ disk, wanted }) => disk.state !== wanted.state);
  const displaced: string[] = [];
  const touched: PlannedWrite[] = [];

  try {
    for (const { path, disk, original, displaced: lost } of plan.files) {
      if (lost) displaced.push(...(await keepVersion(folder, DISPLACED, path, lost)));
      // The record may name an original only once it is on disk, in its own place or as a copy.
      if (original.state !== disk.state) await keepVersion(folder, ORIGINALS, path, original);
    }
    for (const hash of hashesIn(plan.mods.flatMap(({ changes }) => changes)))
      if (plan.contents.has(hash))
        await keepCopy(folder, `${CONTENTS}/${hash}`, await contentOf(plan.contents, hash), hash);
    if (plan.files.length > 0) await folder.write(RECORD_PATH, encodeRecord(unfinished));
    for (const { path, original, wanted } of plan.files)
      if (wanted.state !== original.state) await keepVersion(folder, ORIGINALS, path, original);

    for (const file of toWrite) {
      if ((await stateOf(await folder.read(file.path))) !== file.disk.state)
        throw new Error(`Something else changed ${file.path} during the install.`);
      touched.push(file);
      await put(folder, file.path, file.wanted);
    }
  } catch (error) {
    const cause = toProblem(error).message;
    try {
      for (const { path, disk } of touched)
        if ((await stateOf(await folder.read(path))) !== disk.state) await put(folder, path, disk);
      await settle(folder, unfinished, before);
    } catch {
      throw new Error(
        `${cause} The install is not finished, and the originals are safe. Install again to finish it, or remove the mods.`,
      );
    }
    throw new Error(`${cause} The game’s files are as they were before.`);
  }

  const files = unfinished.files.filter(({ original, written }) => original !== written);
  const record = { ...unfinished, isFinished: true, files: files.map((file) => ({ ...file, earlier: [] })) };
  // An original that the user gave up for a new one is among the displaced now.
  const givenUp = before?.files ?? [];
  await settle(
    folder,
    { ...unfinished, files: [...unfinished.files, ...givenUp] },
    plan.mods.length > 0 ? record : undefined,
  );
  const written = toWrite.map(({ path }) => path);
  return { record, written, displaced, notes: plan.notes, wasInterrupted: before?.isFinished === false };
}
