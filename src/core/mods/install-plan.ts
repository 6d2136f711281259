// Works out, without writing anything, what each of the game's files must become.
import type { Bytes } from '../assets/address';
import { foldersAbove, UniqueNames } from '../assets/names';
import { toProblem } from '../assets/problem';
import type { GameLayout } from '../library/game-layout';
import { allInOrder } from './all-in-order';
import { type Built, describeSkipped } from './build';
import {
  type Change,
  type ChangeSet,
  type ContentMap,
  changeKey,
  FOUND_MOD,
  type Hash,
  hashesIn,
  isSameChange,
  type Mod,
  MY_CHANGES,
} from './change';
import { asBlob, asSource, type Data } from './data';
import type { ReadableFolder } from './game-folder';
import { byLowerCase, type InstallRecord, installedContents, ORIGINALS } from './install-record';
import { type Decision, type SurveyedFile, survey } from './install-survey';
import { FILE_AND_FOLDER, PROGRAM_START_SIZE, pathFault, programFault } from './mod-paths';
import { changesByFile } from './stack';
import { heldVersion, NO_FILE, type Version, versionOf } from './version';

export type { Decision };

export interface InstallRequest {
  /** The id that the record gets. */
  id: string;
  /** All that should be installed afterwards, lowest first. None removes everything. */
  mods: Mod[];
  contents: ContentMap;
  /** The names of the user's other mods, which a mod that the install makes must not take. */
  otherNames?: string[];
  decide?: (path: string) => Decision | undefined;
  /** The true originals by path, for a game whose files were replaced by hand before its first install. */
  backup?: Map<string, Bytes>;
}

/** What an install leaves to the workers. */
export interface InstallTools {
  layout: GameLayout;
  build(path: string, original: Version, changes: ChangeSet): Promise<Built>;
  compare(path: string, before: Data | undefined, after: Data | undefined): Promise<ChangeSet>;
  hash(blob: Blob): Promise<Hash>;
  /** A version of a file that has this hash and is in memory already, and so need not be read. */
  held(path: string, state: Hash): Blob | undefined;
}

/** Nothing was written, because the user must first choose a `Decision` for each of these files. */
export class DecisionsNeeded extends Error {
  constructor(
    readonly paths: string[],
    /** Their originals are lost, so the only decision that can be carried out is `original`. */
    readonly areLost: boolean,
  ) {
    super(
      areLost
        ? `The original of ${paths.join(' and of ')} is missing from ${ORIGINALS}, or is damaged.`
        : `Something else has changed ${paths.join(', ')} since the last install.`,
    );
  }
}

export interface InstallPlan {
  mods: Mod[];
  contents: ContentMap;
  files: (SurveyedFile & { wanted: Version })[];
  /** The changes that have no place. */
  notes: string[];
}

const refusal = (path: string, reason: string): Error => new Error(`${path} cannot be installed. ${reason}`);

async function surveyAll(
  folder: ReadableFolder,
  record: InstallRecord | undefined,
  { mods, backup = new Map(), decide }: InstallRequest,
  tools: InstallTools,
): Promise<Pick<InstallPlan, 'notes'> & { files: SurveyedFile[] }> {
  const recorded = byLowerCase(record?.files ?? [], ({ path }) => path);
  const backups = byLowerCase([...backup], ([path]) => path);
  const named = [
    ...mods.flatMap(({ changes }) => changes.map(({ file }) => file)),
    ...backup.keys(),
    ...Array.from(recorded.values(), ({ path }) => path),
  ];
  const notes: string[] = [];
  const files = await allInOrder([...byLowerCase(named, (name) => name)], async ([key, path]) => {
    const fault = pathFault(path, tools.layout);
    if (fault) throw refusal(path, fault);
    const offered = backups.has(key) ? await versionOf(backups.get(key)?.[1]) : undefined;
    const file = await survey(folder, path, recorded.get(key), offered, () => decide?.(path));
    if (offered && offered.state !== file.original.state)
      notes.push(`${path}: The backup is not used, because an earlier install has kept another original.`);
    const orHeld = (version: Version): Version => {
      const blob = version.state && tools.held(path, version.state);
      return blob ? heldVersion(blob, version.state) : version;
    };
    return { ...file, disk: orHeld(file.disk), original: orHeld(file.original) };
  });
  const undecided = files.filter(({ decision }) => decision === 'needed');
  const lost = undecided.filter(({ isLost }) => isLost);
  const asked = (lost.length > 0 ? lost : undecided).map(({ path }) => path);
  if (asked.length > 0) throw new DecisionsNeeded(asked, lost.length > 0);
  return { files, notes: notes.sort() };
}

/** What something else has changed in these files. What the installed mods changed in them stays theirs, and goes with them. */
async function foundChanges(
  folder: ReadableFolder,
  files: SurveyedFile[],
  installed: Mod[],
  tools: InstallTools,
): Promise<ChangeSet> {
  const found: ChangeSet = { changes: [], contents: new Map() };
  const changesOf = changesByFile(installed);
  for (const { path, original, disk } of files) {
    const changes = changesOf.get(path.toLowerCase()) ?? [];
    const contents = await installedContents(folder, [{ changes }]);
    const before = await original.read();
    const last = await tools.build(path, original, { changes, contents }).catch(() => ({ data: before }));
    const { changes: theirs } = await tools.compare(path, before, last.data);
    const known = new Map(theirs.map((change) => [changeKey(change), change]));
    const difference = await tools.compare(path, before, await disk.read());
    for (const change of difference.changes) {
      const twin = known.get(changeKey(change));
      if (!twin || !isSameChange(change, twin)) found.changes.push(change);
    }
    for (const [hash, blob] of difference.contents) found.contents.set(hash, blob);
  }
  return found;
}

/** It goes on top of the other mods, so that the files keep what they hold now, but beneath the user's own work. */
function withFoundMod(mods: Mod[], changes: Change[], taken: string[]): Mod[] {
  const names = new UniqueNames();
  for (const name of new Set(taken)) names.claim(name);
  const found = changes.length > 0 ? [{ name: names.claim(FOUND_MOD), changes }] : [];
  const isMine = ({ name }: Mod): boolean => name === MY_CHANGES;
  return [...mods.filter((mod) => !isMine(mod)), ...found, ...mods.filter(isMine)];
}

async function build(
  { path, original }: SurveyedFile,
  changes: Change[],
  stored: ContentMap,
  tools: InstallTools,
): Promise<{ wanted: Version; notes: string[] }> {
  const contents: ContentMap = new Map();
  for (const hash of hashesIn(changes)) {
    const blob = stored.get(hash);
    if (!blob) throw refusal(path, 'Some of its content is no longer stored. Add its mod again, or remove it.');
    contents.set(hash, blob);
  }
  const built = await tools.build(path, original, { changes, contents }).catch((error: unknown) => {
    throw refusal(path, toProblem(error).message);
  });
  const { data, faults, skipped } = built;
  const fault = faults.join(' ') || programFault(path, data && (await asSource(data).read(0, PROGRAM_START_SIZE)));
  if (fault) throw refusal(path, fault);
  const notes = skipped.map(describeSkipped);
  if (!data) return { wanted: NO_FILE, notes };
  const [[first], blob] = [changes, asBlob(data)];
  // A file that is a mod's content as it stands has a known hash.
  const isContent = changes.length === 1 && first.action === 'replace' && first.entry === undefined;
  return { wanted: heldVersion(blob, isContent ? first.content : await tools.hash(blob)), notes };
}

/** A file where a folder is, was or will be could not be written, or would stand in the way of restoring the original. */
async function demandFreePlaces(folder: ReadableFolder, files: InstallPlan['files']): Promise<void> {
  const everThere = files.filter(({ original, wanted }) => original.state ?? wanted.state);
  const taken = new Set(everThere.map(({ path }) => path.toLowerCase()));
  for (const { path } of files.filter(({ disk, wanted }) => wanted.state && !disk.state)) {
    if (await folder.list(path)) throw refusal(path, FILE_AND_FOLDER);
    for (const above of foldersAbove(path))
      if (taken.has(above.toLowerCase()) || (await folder.read(above))) throw refusal(path, FILE_AND_FOLDER);
  }
}

export async function planInstall(
  folder: ReadableFolder,
  record: InstallRecord | undefined,
  request: InstallRequest,
  tools: InstallTools,
): Promise<InstallPlan> {
  const { files, notes } = await surveyAll(folder, record, request, tools);
  const installed = record?.mods ?? [];
  const toKeep = files.filter(({ decision }) => decision === 'mod');
  const found = await foundChanges(folder, toKeep, installed, tools);
  const taken = [...[...request.mods, ...installed].map(({ name }) => name), ...(request.otherNames ?? [])];
  const mods = withFoundMod(request.mods, found.changes, taken);
  const contents = new Map([...request.contents, ...found.contents]);

  const changesOf = changesByFile(mods);
  const results = await allInOrder(files, async (file) => {
    const changes = changesOf.get(file.path.toLowerCase());
    const built = changes && (await build(file, changes, contents, tools));
    return { file: { ...file, wanted: built?.wanted ?? file.original }, notes: built?.notes ?? [] };
  });
  const planned = results.map(({ file }) => file);
  await demandFreePlaces(folder, planned);
  return { mods, contents, files: planned, notes: notes.concat(results.flatMap((result) => result.notes)) };
}
