// Works out, without writing anything, what each of the game's files must become.
import type { Bytes } from '../assets/address';
import { baseName, UniqueNames } from '../assets/names';
import type { GameLayout } from '../library/game-layout';
import { type Built, describeSkipped } from './build';
import { type Change, type ChangeSet, type ContentMap, type Hash, hashesIn, type Mod, MY_CHANGES } from './change';
import type { GameFolder } from './game-folder';
import { copyPath, type InstallRecord, ORIGINALS, readVerified, stateOf, statusOf } from './install-record';
import { pathFault, programFault } from './mod-paths';
import { changesByFile } from './stack';

/** What to do with a file that something else has changed: take it as the new original, keep it as a mod, or overwrite it. */
export type Decision = 'original' | 'mod' | 'overwrite';

export interface InstallRequest {
  /** All that should be installed afterwards, lowest first. None removes everything. */
  mods: Mod[];
  contents: ContentMap;
  decide?: (path: string) => Decision | undefined;
  /** The true originals by path, for a game whose files were replaced by hand before its first install. */
  backup?: Map<string, Bytes>;
}

/** What an install leaves to the workers. */
export interface InstallTools {
  layout: GameLayout;
  build(name: string, original: Bytes | undefined, changes: ChangeSet): Promise<Built>;
  compare(path: string, before: Bytes | undefined, after: Bytes | undefined): Promise<ChangeSet>;
}

/** Nothing was written, because the user must first choose a `Decision` for each of these files. */
export class DecisionsNeeded extends Error {
  constructor(readonly paths: string[]) {
    super(`Something else has changed ${paths.join(', ')} since the last install.`);
  }
}

/** A file's bytes with their hash. One that is not there has neither. */
export interface Version {
  bytes?: Bytes;
  state: Hash | null;
}

export interface PlannedWrite {
  path: string;
  disk: Version;
  original: Version;
  wanted: Version;
  /** Bytes that would otherwise be lost. */
  displaced?: Version;
}

export interface InstallPlan {
  mods: Mod[];
  contents: ContentMap;
  files: PlannedWrite[];
  /** The changes that have no place. */
  notes: string[];
}

const versionOf = async (bytes: Bytes | undefined): Promise<Version> => ({ bytes, state: await stateOf(bytes) });

type Surveyed = Omit<PlannedWrite, 'wanted'> & { decision?: Decision | 'needed' };

async function survey(
  folder: GameFolder,
  path: string,
  record: InstallRecord | undefined,
  request: InstallRequest,
): Promise<Surveyed> {
  const disk = await versionOf(await folder.read(path));
  const known = record?.files.find((file) => file.path.toLowerCase() === path.toLowerCase());
  const backup = [...(request.backup ?? [])].find(([other]) => other.toLowerCase() === path.toLowerCase())?.[1];
  if (!known) {
    const original = backup ? await versionOf(backup) : disk;
    if (original.state === disk.state) return { path, disk, original };
    return {
      path,
      disk,
      original,
      displaced: disk,
      decision: request.decide?.(path) === 'overwrite' ? 'overwrite' : 'mod',
    };
  }

  // A browser that is killed while it adds a file leaves that file empty.
  const isStub = !record?.isFinished && disk.bytes?.length === 0;
  const status = isStub && known.original !== disk.state ? 'installed' : statusOf(known, disk.state);
  if (status === 'original') return { path, disk, original: disk };
  const bytes = known.original
    ? await readVerified(folder, copyPath(ORIGINALS, path, known.original), known.original)
    : undefined;
  const original = { bytes, state: known.original };
  const isLost = known.original !== null && !bytes;
  if (status === 'installed' && !isLost) return { path, disk, original };

  const decision = request.decide?.(path) ?? 'needed';
  if (decision === 'original') return { path, disk, original: disk, displaced: original };
  if (isLost && decision !== 'needed')
    throw new Error(
      `The original of ${path} is missing from ${ORIGINALS}. Put the game’s own file back, or take today’s as the original.`,
    );
  return { path, disk, original, displaced: disk, decision };
}

export async function planInstall(
  folder: GameFolder,
  record: InstallRecord | undefined,
  request: InstallRequest,
  tools: InstallTools,
): Promise<InstallPlan> {
  const named = [
    ...request.mods.flatMap(({ changes }) => changes.map(({ file }) => file)),
    ...(request.backup?.keys() ?? []),
    ...(record?.files.map(({ path }) => path) ?? []),
  ];
  const surveyed: Surveyed[] = [];
  for (const path of new Map(named.map((name) => [name.toLowerCase(), name])).values()) {
    const fault = pathFault(path, tools.layout);
    if (fault) throw new Error(`${path} cannot be installed. ${fault}`);
    surveyed.push(await survey(folder, path, record, request));
  }
  const undecided = surveyed.filter(({ decision }) => decision === 'needed');
  if (undecided.length > 0) throw new DecisionsNeeded(undecided.map(({ path }) => path));

  const contents = new Map(request.contents);
  const found: Change[] = [];
  for (const { path, original, disk } of surveyed.filter(({ decision }) => decision === 'mod')) {
    const difference = await tools.compare(path, original.bytes, disk.bytes);
    found.push(...difference.changes);
    for (const [hash, blob] of difference.contents) contents.set(hash, blob);
  }
  const names = new UniqueNames();
  for (const { name } of [...request.mods, ...(record?.mods ?? [])]) names.claim(name);
  // It goes on top of the other mods, so that the files keep what they hold now, but beneath the user's own work.
  const kept = found.length > 0 ? [{ name: names.claim('Found in the game folder'), changes: found }] : [];
  const isMine = ({ name }: Mod): boolean => name === MY_CHANGES;
  const mods = [...request.mods.filter((mod) => !isMine(mod)), ...kept, ...request.mods.filter(isMine)];

  const changesOf = changesByFile(mods);
  const plan: InstallPlan = { mods, contents, files: [], notes: [] };
  for (const file of surveyed) {
    const { path, original } = file;
    const changes = changesOf.get(path.toLowerCase()) ?? [];
    const needed = new Map(
      hashesIn(changes).flatMap((hash) => {
        const blob = contents.get(hash);
        if (!blob) throw new Error(`Some content for ${path} is no longer stored. Add its mod again, or remove it.`);
        return [[hash, blob] as const];
      }),
    );
    const built =
      changes.length > 0 ? await tools.build(baseName(path), original.bytes, { changes, contents: needed }) : undefined;
    const fault = built && (built.faults.join(' ') || programFault(path, built.bytes));
    if (fault) throw new Error(`${path} cannot be installed. ${fault}`);
    plan.notes.push(...(built?.skipped.map(describeSkipped) ?? []));
    plan.files.push({ ...file, wanted: built ? await versionOf(built.bytes) : original });
  }
  return plan;
}
