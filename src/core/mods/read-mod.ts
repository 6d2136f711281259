// Turns a folder or ZIP into a list of changes to one game.

import type { Bytes, FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, folderOf, isClutter, sameName, stemOf } from '../assets/names';
import { type Problem, ProblemError, toProblem } from '../assets/problem';
import { REPORT_NAME } from '../exporters/export-plan';
import { checkLimit } from '../formats/binary/limits';
import { type Entry, type FileEntry, fileRef, isFile } from '../library/entry';
import { type GameLayout, INSTALL_FOLDER } from '../library/game-layout';
import { type Change, type ChangeSet, type Mod, MY_CHANGES, type Target, targetKey, withChanges } from './change';
import type { Imported, ImportRequest } from './import-request';
import { convertedFrom, type ModLayout } from './mod-layout';
import { EMPTY_MANIFEST, MOD_MANIFEST, type ModManifest, readModManifest } from './mod-manifest';
import { isDataFolder, isInDataFolder, pathFault, programFault, renameFault } from './mod-paths';

export interface ModFile {
  /** From the mod's top. */
  path: string;
  file: FileRef;
}

export interface ReadMod extends Pick<ChangeSet, 'contents'> {
  mod: Mod;
  /** False if it is named after its file or folder. */
  hasOwnName?: boolean;
  /** What it holds that has no place in the game, and other things that the user should know. */
  notes: string[];
}

/** The game that a mod is read for, and what reading leaves to the workers. */
export interface ModReader {
  game: GameLayout;
  layout: ModLayout;
  edition?: string;
  bytesOf(file: FileRef): Promise<Bytes>;
  problemsOf(file: FileRef): Promise<Problem[]>;
  importChanges(request: ImportRequest): Promise<Imported>;
  /** Packs a folder that has an archive's manifest. */
  packFolder(name: string, files: ModFile[]): Promise<{ name: string; file: FileRef }>;
}

/** The files of an opened folder, ZIP or lone file, without the one folder that may wrap them all. */
export function modFilesOf(root: Entry, game: GameLayout): ModFile[] {
  const filesIn = (entry: Entry): FileEntry[] => (isFile(entry) ? [entry] : (entry.children ?? []).flatMap(filesIn));
  const isContainer = root.children && !root.archive?.repacking;
  const start =
    isContainer && !isDataFolder(root.name, game) ? root.path.length + 1 : root.path.length - root.name.length;
  const files = (isContainer ? (root.children ?? []).flatMap(filesIn) : filesIn(root))
    .map((entry) => ({ path: (entry.diskPath ?? entry.path).slice(start), file: fileRef(entry) }))
    .filter(({ path }) => !isClutter(path));

  const isAtTop = (path: string): boolean => sameName(path, MOD_MANIFEST) || isInDataFolder(path, game);
  if (files.some(({ path }) => isAtTop(path))) return files;
  const wrappers = new Set(
    files.filter(({ path }) => isAtTop(path.slice(path.indexOf('/') + 1))).map(({ path }) => `${path.split('/')[0]}/`),
  );
  const [wrapper] = wrappers;
  if (wrappers.size !== 1) return files;
  return files.map(({ path, file }) => ({ path: path.startsWith(wrapper) ? path.slice(wrapper.length) : path, file }));
}

/** Whether a drop is meant as a mod of an open game that has `gameFiles` files, rather than as something to browse. */
export function looksLikeMod(files: ModFile[], game: GameLayout, layout: ModLayout, gameFiles: number): boolean {
  if (files.some(({ path }) => sameName(path, MOD_MANIFEST))) return true;
  const inData = files.filter(({ path }) => isInDataFolder(path, game));
  if (inData.length === 0) return files.length === 1 && layout.isArchive(layout.uniqueFile(baseName(files[0].path)));
  // Another copy of the game has about as many files in the same places.
  const whole = inData.filter(({ path }) => layout.sourceOf({ file: path }));
  return whole.length < gameFiles / 2;
}

/** Why a file or entry that the game lacks cannot be added to it. */
function newFileFault({ file, entry = file }: Target): string | undefined {
  if (entry.split('/').some((name) => /^\.{0,2}$/.test(name))) return 'Its path has a folder without a name.';
  const source = convertedFrom(entry);
  return source && `It stands for a part of ${source}, which this game does not have there.`;
}

const MOST_NOTES_FOR_A_REASON = 8;

/** Gathers a mod's files by the file or entry of the game that each is for. */
class Requests {
  readonly byTarget = new Map<string, ImportRequest>();
  private readonly skipped: { path: string; reason: string }[] = [];

  constructor(private readonly reader: ModReader) {}

  note(path: string, reason: string): void {
    this.skipped.push({ path, reason });
  }

  /** Many files that are skipped for one reason get one note, at the end, so that they do not bury a real fault. */
  get notes(): string[] {
    const isCommon = (group: unknown[]): boolean => group.length > MOST_NOTES_FOR_A_REASON;
    return [...groupBy(this.skipped, ({ reason }) => reason)]
      .sort(([, a], [, b]) => Number(isCommon(a)) - Number(isCommon(b)))
      .flatMap(([reason, group]) =>
        isCommon(group)
          ? `${group[0].path} and ${group.length - 1} other files: ${reason}`
          : group.map(({ path }) => `${path}: ${reason}`),
      );
  }

  /** The request for a path that names a whole file or entry, with the suffix if it names something converted from one. */
  at(path: string): { request: ImportRequest; suffix: string } | undefined {
    const { layout, game } = this.reader;
    const place = layout.placeOf(path);
    if (place.kind === 'manifest') return undefined;
    const { target, original } = place.kind === 'new' ? { target: place.target, original: undefined } : place.source;
    const fault = pathFault(target.file, game) ?? programFault(path) ?? (original ? undefined : newFileFault(target));
    if (fault) return void this.note(path, fault);
    const request = this.byTarget.get(targetKey(target)) ?? { target, original, converted: [], parts: [] };
    this.byTarget.set(targetKey(target), request);
    return { request, suffix: place.kind === 'original' ? place.suffix : '' };
  }

  add({ path, file }: ModFile): void {
    const found = this.at(path);
    if (found?.suffix) found.request.converted.push({ suffix: found.suffix, file });
    else if (found?.request.whole) this.note(path, 'The mod has this file twice, and the first is used.');
    else if (found) found.request.whole = file;
  }

  /** The request for a path in mod.json. */
  named(path: string): ImportRequest | undefined {
    const found = this.at(path);
    return found?.suffix ? void this.note(path, 'Only a whole file or entry can be named here.') : found?.request;
  }
}

/** A new folder is an archive only if it has an archive's manifest. */
async function withNewArchivesPacked(files: ModFile[], reader: ModReader, requests: Requests): Promise<ModFile[]> {
  const isNewManifest = ({ path }: ModFile): boolean =>
    sameName(baseName(path), reader.game.archiveManifest) &&
    isInDataFolder(folderOf(path), reader.game) &&
    reader.layout.placeOf(path).kind === 'new';
  let left = files;
  const folders = files.filter(isNewManifest).map(({ path }) => folderOf(path));
  checkLimit('files that a mod adds', folders.length);
  for (const folder of folders) {
    const inside = left.filter(({ path }) => path.startsWith(`${folder}/`));
    left = left.filter(({ path }) => !path.startsWith(`${folder}/`));
    if (inside.length === 0) continue;
    try {
      const packed = await reader.packFolder(
        baseName(folder),
        inside.map(({ path, file }) => ({ path: path.slice(folder.length + 1), file })),
      );
      left.push({ path: `${folderOf(folder)}/${baseName(packed.name)}`, file: packed.file });
    } catch (error) {
      requests.note(folder, toProblem(error).message);
    }
  }
  return left;
}

function changesInManifest(manifest: ModManifest, requests: Requests): Change[] {
  for (const { path, ...part } of manifest.parts) requests.named(path)?.parts.push(part);
  const deleted = manifest.delete.flatMap((path): Change[] => {
    const target = requests.named(path)?.target;
    return target ? [{ ...target, action: 'delete' }] : [];
  });
  const renamed = manifest.rename.flatMap(({ path, to }): Change[] => {
    const target = requests.named(path)?.target;
    const fault = target && renameFault(target.entry, to);
    if (fault) requests.note(path, fault);
    return target && !fault ? [{ ...target, action: 'rename', to }] : [];
  });
  return [...deleted, ...renamed];
}

/** The mod's files at their paths in the game, without those that only describe it. */
function placedFiles(files: ModFile[], { game, layout }: ModReader): ModFile[] {
  const isData = ({ path }: ModFile): boolean =>
    ![MOD_MANIFEST, REPORT_NAME].some((other) => sameName(path, other)) &&
    !path.toLowerCase().startsWith(`${INSTALL_FOLDER}/`);
  const hasPaths = files.some(({ path }) => isInDataFolder(path, game));
  // A file that comes without its folders goes where the game has one of that name.
  return files
    .filter(isData)
    .map(({ path, file }) => ({ path: (!hasPaths && layout.uniqueFile(baseName(path))) || path, file }));
}

/** Requests for the parts that files hold for other files. Many models offer one texture, which is compared only once. */
function offeredRequests(results: Imported[], requests: Requests, { layout }: ModReader): ImportRequest[] {
  const all = results.flatMap(({ offered = [] }) => offered);
  const distinct = new Map(all.map((part) => [JSON.stringify([part.path, part.name, part.hash]), part]));
  return [...groupBy([...distinct.values()], ({ path }) => path)].flatMap(([path, offered]) => {
    const source = layout.sourceAt(path);
    if (!source) requests.note(path, 'A model has pictures for it, but it is not a file of the original game.');
    return source ? { ...source, converted: [], parts: [], offered } : [];
  });
}

/** Compares all that was gathered with the originals. */
async function importAll(requests: Requests, manifest: ModManifest, reader: ModReader): Promise<ChangeSet> {
  const { layout } = reader;
  const all = [...requests.byTarget.values()];
  const added = all.filter(({ original }) => !original);
  checkLimit('files that a mod adds', added.length);
  // What is new differs for certain, so this much is known before anything is read.
  checkLimit('bytes that a mod changes', totalSize(added.flatMap(({ whole }) => whole ?? [])));
  const hashes = new Map(Object.entries(manifest.madeAgainst).map(([path, hash]) => [path.toLowerCase(), hash]));
  const wanted = all.filter(({ whole, converted, parts }) => whole ?? converted.length + parts.length);
  const results = await Promise.all(
    wanted.map((request) =>
      reader.importChanges({ ...request, madeAgainst: hashes.get(layout.pathOf(request.target).toLowerCase()) }),
    ),
  );
  // What is offered comes first, so that a texture's own PNG wins over its copy in a GLB.
  const offered = offeredRequests(results, requests, reader);
  wanted.unshift(...offered);
  results.unshift(...(await Promise.all(offered.map((request) => reader.importChanges(request)))));
  for (const [index, { notes }] of results.entries())
    for (const [suffix, reason] of notes) requests.note(layout.pathOf(wanted[index].target) + suffix, reason);
  const contents = new Map(results.flatMap((result) => [...result.contents]));
  return { changes: results.flatMap((result) => result.changes), contents };
}

const totalSize = (things: { size: number }[]): number => things.reduce((sum, { size }) => sum + size, 0);

/** `name` is that of the folder or ZIP, for a mod that gives none of its own. */
export async function readMod(name: string, files: ModFile[], reader: ModReader): Promise<ReadMod> {
  // A ZIP that could not be listed would pass for a lone file that has no place in the game.
  if (files[0]?.path === name && /\.zip$/i.test(name)) {
    const problem = (await reader.problemsOf(files[0].file)).at(0);
    if (problem) throw new ProblemError(problem);
  }
  checkLimit('files in a mod', files.length);
  checkLimit('bytes in a mod', totalSize(files.map(({ file }) => file)));
  const manifestFile = files.find(({ path }) => sameName(path, MOD_MANIFEST))?.file;
  checkLimit('text bytes', manifestFile?.size ?? 0);
  const { manifest, notes } = manifestFile
    ? readModManifest(await reader.bytesOf(manifestFile), name)
    : { manifest: EMPTY_MANIFEST, notes: [] };
  const { description, author, version, game } = manifest;
  if (game && reader.edition && !game.toLowerCase().includes(reader.edition.toLowerCase()))
    notes.push(`It was made for ${game}, and this game is ${reader.edition}.`);

  const requests = new Requests(reader);
  for (const file of await withNewArchivesPacked(placedFiles(files, reader), reader, requests)) requests.add(file);
  const stated = changesInManifest(manifest, requests);
  const { changes: imported, contents } = await importAll(requests, manifest, reader);
  checkLimit('bytes that a mod changes', totalSize([...contents.values()]));
  // A whole archive comes before the changes to its entries, which would otherwise be overridden.
  const changes = withChanges(imported, stated).sort(
    (a, b) => Number(a.entry !== undefined) - Number(b.entry !== undefined),
  );

  const wantedName = manifest.name || (/\.(zip|piz)$/i.test(name) ? stemOf(name) : name);
  const modName = sameName(wantedName, MY_CHANGES) ? `${wantedName} (mod)` : wantedName;
  const mod = { name: modName, description, author, version, game, changes };
  return { mod, contents, hasOwnName: Boolean(manifest.name), notes: notes.concat(requests.notes) };
}
