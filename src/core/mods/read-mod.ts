// Turns a folder or ZIP into a list of changes to one game.
import type { Bytes, FileRef } from '../assets/address';
import { baseName, folderOf, isClutter, sameName, stemOf } from '../assets/names';
import { REPORT_NAME } from '../exporters/export-plan';
import { type Entry, type FileEntry, fileRef, isFile } from '../library/entry';
import { type GameLayout, INSTALL_FOLDER } from '../library/game-layout';
import {
  type Change,
  type ChangeSet,
  type ContentMap,
  type Hash,
  type Mod,
  MY_CHANGES,
  type Target,
  targetKey,
  withChanges,
} from './change';
import type { Imported, ImportRequest } from './import-request';
import type { ModLayout } from './mod-layout';
import { EMPTY_MANIFEST, MOD_MANIFEST, type ModManifest, readModManifest } from './mod-manifest';
import { isDataFolder, isInDataFolder, pathFault, programFault } from './mod-paths';

export interface ModFile {
  /** From the mod's top. */
  path: string;
  file: FileRef;
}

export interface ReadMod extends Pick<ChangeSet, 'contents'> {
  mod: Mod;
  /** What it holds that has no place in the game, and other things that the user should know. */
  notes: string[];
}

/** The game that a mod is read for, and what reading leaves to the workers. */
export interface ModReader {
  game: GameLayout;
  layout: ModLayout;
  edition?: string;
  bytesOf(file: FileRef): Promise<Bytes>;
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

/** Gathers a mod's files by the file or entry of the game that each is for. */
class Requests {
  readonly byTarget = new Map<string, ImportRequest>();
  readonly notes: string[] = [];

  constructor(private readonly reader: ModReader) {}

  note(path: string, reason: string): void {
    this.notes.push(`${path}: ${reason}`);
  }

  /** The request for a path that names a whole file or entry, with the suffix if it names something converted from one. */
  at(path: string): { request: ImportRequest; suffix: string } | undefined {
    const { layout, game } = this.reader;
    const place = layout.placeOf(path);
    if (place.kind === 'manifest') return undefined;
    const { target, original } = place.kind === 'new' ? { target: place.target, original: undefined } : place.source;
    const isUnnamed = target.entry?.split('/').some((name) => /^\.{0,2}$/.test(name));
    const fault =
      pathFault(target.file, game) ??
      programFault(path) ??
      (!original && isUnnamed ? 'Its path has a folder without a name.' : undefined);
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

  targetAt(path: string): Target | undefined {
    const found = this.at(path);
    return found?.suffix
      ? void this.note(path, 'Only a whole file or entry can be named here.')
      : found?.request.target;
  }
}

/** A new folder is an archive only if it has an archive's manifest. */
async function withNewArchivesPacked(files: ModFile[], reader: ModReader, requests: Requests): Promise<ModFile[]> {
  const isNewManifest = ({ path }: ModFile): boolean =>
    sameName(baseName(path), reader.game.archiveManifest) &&
    isInDataFolder(folderOf(path), reader.game) &&
    reader.layout.placeOf(path).kind === 'new';
  let left = files;
  for (const folder of files.filter(isNewManifest).map(({ path }) => folderOf(path))) {
    const inside = left.filter(({ path }) => path.startsWith(`${folder}/`));
    left = left.filter((file) => !inside.includes(file));
    if (inside.length === 0) continue;
    try {
      const packed = await reader.packFolder(
        baseName(folder),
        inside.map(({ path, file }) => ({ path: path.slice(folder.length + 1), file })),
      );
      left.push({ path: `${folderOf(folder)}/${baseName(packed.name)}`, file: packed.file });
    } catch (error) {
      requests.note(folder, error instanceof Error ? error.message : String(error));
    }
  }
  return left;
}

function changesInManifest(manifest: ModManifest, requests: Requests): Change[] {
  for (const { path, ...part } of manifest.parts) requests.at(path)?.request.parts.push(part);
  const deleted = manifest.delete.flatMap((path): Change[] => {
    const target = requests.targetAt(path);
    return target ? [{ ...target, action: 'delete' }] : [];
  });
  const renamed = manifest.rename.flatMap(({ path, to }): Change[] => {
    const target = requests.targetAt(path);
    const fault =
      target && (target.entry === undefined ? 'Only an entry of an archive can be renamed.' : programFault(to));
    if (fault) requests.note(path, fault);
    return target && !fault ? [{ ...target, action: 'rename', to }] : [];
  });
  return [...deleted, ...renamed];
}

/** `name` is that of the folder or ZIP, for a mod that gives none of its own. */
export async function readMod(name: string, files: ModFile[], reader: ModReader): Promise<ReadMod> {
  const manifestFile = files.find(({ path }) => sameName(path, MOD_MANIFEST));
  const manifest = manifestFile ? readModManifest(await reader.bytesOf(manifestFile.file), name) : EMPTY_MANIFEST;
  const requests = new Requests(reader);
  if (manifest.game && reader.edition && !sameName(manifest.game, reader.edition))
    requests.notes.push(`It was made for ${manifest.game}, and this game is ${reader.edition}.`);

  const isOwn = ({ path }: ModFile): boolean =>
    ![MOD_MANIFEST, REPORT_NAME].some((other) => sameName(path, other)) &&
    !path.toLowerCase().startsWith(`${INSTALL_FOLDER}/`);
  const hasPaths = files.some(({ path }) => isInDataFolder(path, reader.game));
  // A file that comes without its folders goes where the game has one of that name.
  const placed = files
    .filter(isOwn)
    .map(({ path, file }) => ({ path: (!hasPaths && reader.layout.uniqueFile(baseName(path))) || path, file }));
  for (const file of await withNewArchivesPacked(placed, reader, requests)) requests.add(file);
  const stated = changesInManifest(manifest, requests);

  const madeAgainst = new Map<string, Hash>(
    Object.entries(manifest.madeAgainst).map(([path, hash]) => [path.toLowerCase(), hash]),
  );
  const contents: ContentMap = new Map();
  const wanted = [...requests.byTarget.values()].filter(
    ({ whole, converted, parts }) => whole ?? converted.length + parts.length,
  );
  const results = await Promise.all(
    wanted.map((request) =>
      reader.importChanges({
        ...request,
        madeAgainst: madeAgainst.get(reader.layout.pathOf(request.target).toLowerCase()),
      }),
    ),
  );
  for (const [index, { contents: added, notes }] of results.entries()) {
    for (const [hash, blob] of added) contents.set(hash, blob);
    for (const [suffix, reason] of notes) requests.note(reader.layout.pathOf(wanted[index].target) + suffix, reason);
  }

  // A whole archive comes before the changes to its entries, which would otherwise be overridden.
  const changes = withChanges(
    results.flatMap((result) => result.changes),
    stated,
  ).sort((a, b) => Number(a.entry !== undefined) - Number(b.entry !== undefined));
  const { description, author, version, game } = manifest;
  const wantedName = manifest.name || (/\.(zip|piz)$/i.test(name) ? stemOf(name) : name);
  const mod = {
    name: sameName(wantedName, MY_CHANGES) ? `${wantedName} (mod)` : wantedName,
    description,
    author,
    version,
    game,
    changes,
  };
  return { mod, contents, notes: requests.notes };
}
