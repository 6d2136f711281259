// Opens a PATH: a folder, a file, or a path that runs on into archives.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import type { DiskFile } from '../core/assets/address';
import { FormatCatalogue } from '../core/assets/catalogue';
import { sameName } from '../core/assets/names';
import type { PickedFile } from '../core/library/build-tree';
import { type Entry, entriesUnder, entryAt, isFile, walk } from '../core/library/entry';
import type { Workspace } from '../core/workspace/workspace';
import { MASHED_LAYOUT } from '../games/mashed/install/installation';
import type { Skipped } from './errors';
import { FolderWalk } from './walk';

export interface OpenOptions {
  /** Leaves out the rest of the game's folder, for work that needs no textures or other files from there. */
  isAlone?: boolean;
  /** A file or folder to leave out, such as the output of an earlier run. */
  except?: string;
}

export interface OpenedPath {
  entry: Entry;
  /** The files beneath the path on disk, by their paths from there. They include those that the tree hides. */
  filesOnDisk: PickedFile[];
  /** What lies beneath the path on disk but could not be opened. */
  skipped: Skipped[];
  /** The absolute PATH of any entry that was opened with it. */
  pathOnDisk(this: void, entryPath: string): string;
}

const { dataFolders, archiveManifest, searchPrefixes } = MASHED_LAYOUT;

/** The path of what `folder` holds under this name. The exact spelling wins, and any other letter case will do. */
function childOf(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return join(folder, name);
  try {
    const found = readdirSync(folder).find((other) => sameName(other, name));
    return found && existsSync(join(folder, found)) ? join(folder, found) : undefined;
  } catch {
    return undefined;
  }
}

/** Splits a path into the part that is on disk and the part that is inside the file where that ends. */
function locate(path: string): { onDisk: string; inside: string } {
  const absolute = resolve(path);
  let onDisk = parse(absolute).root;
  const names = absolute.slice(onDisk.length).split(sep).filter(Boolean);
  for (const [index, name] of names.entries()) {
    if (!statSync(onDisk).isDirectory()) return { onDisk, inside: names.slice(index).join('/').replaceAll('\\', '/') };
    const child = childOf(onDisk, name);
    if (!child) throw new Error(`${path}: there is no ${name} in ${onDisk}.`);
    onDisk = child;
  }
  return { onDisk, inside: '' };
}

const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll('\\', '/');

const ancestorsOf = (path: string): string[] => [path, ...(dirname(path) === path ? [] : ancestorsOf(dirname(path)))];

/** Adds the files that the game could reach from `target`, and gives the folder that holds them all. */
function addSurroundings(disk: FolderWalk, target: string, isAlone: boolean, formats: FormatCatalogue): string {
  const isFolder = statSync(target).isDirectory();
  const folders = ancestorsOf(isFolder ? target : dirname(target));
  const addLooseFiles = (folder: string, subfolders: string[]): void => {
    // Other archives may be large and many, as in a folder of downloads, and the game would not look into them.
    disk.add(folder, (path, stats) => stats.isFile() && formats.kindByName(basename(path)) !== 'archive');
    for (const child of subfolders.flatMap((name) => childOf(folder, name) ?? [])) disk.add(child);
  };

  // A CUE sheet needs the BIN beside it, and a model the textures beside it or in a folder such as PC.
  const platformFolders = searchPrefixes.filter(Boolean).map((prefix) => prefix.slice(0, -1));
  if (!isFolder) addLooseFiles(folders[0], isAlone ? [] : platformFolders);
  if (isAlone) return folders[0];

  const extracted = folders.find((folder) => childOf(folder, archiveManifest));
  if (extracted) disk.add(extracted);
  // The game's own Perm.piz has a folder called TOASTART, so the search starts above an extracted archive.
  const game = folders.slice(folders.indexOf(extracted ?? '') + 1).find((folder) => childOf(folder, dataFolders[0]));
  if (game) addLooseFiles(game, dataFolders);
  return game ?? extracted ?? folders[0];
}

/** Follows `inside` from a file, reading the tables of the archives on the way. */
async function entryInside(
  workspace: Workspace,
  from: Entry,
  inside: string,
): Promise<{ entry: Entry; isFound: boolean }> {
  const reached = walk(from, inside);
  const { entry } = reached;
  if (!isFile(entry) || entry.children) return reached;
  await workspace.listFile(entry);
  return entry.children ? entryInside(workspace, from, inside) : reached;
}

/**
 * Opens `path` in the workspace, ignoring letter case as the page's URLs do. The game's folder around it is opened too,
 * so that its textures, its helicopters and its edition are found as they are in the page.
 */
export async function openPath(
  workspace: Workspace,
  path: string,
  { isAlone = false, except }: OpenOptions = {},
): Promise<OpenedPath> {
  const { onDisk, inside } = locate(path);
  const disk = new FolderWalk();
  const unwanted = except && resolve(except);
  disk.add(onDisk, (next) => next !== unwanted);
  const skipped = [...disk.skipped];
  const empty = new Error(`${path}: ${skipped.at(0)?.reason ?? 'there are no files in it'}.`);
  const own = new Set(disk.files.keys());
  if (own.size === 0) throw empty;
  const filesOnDisk = Array.from(disk.files.values(), (file) => ({ path: pathFrom(onDisk, file.path), file }));

  const formats = new FormatCatalogue(await workspace.run('background', (api) => api.formats()));
  const top = addSurroundings(disk, onDisk, isAlone, formats);
  // The surroundings must not bring back what `except` has left out.
  const isWanted = (file: DiskFile): boolean => own.has(file.path) || !file.path.startsWith(onDisk + sep);
  const files = [...disk.files.values()].filter(isWanted);
  const { roots } = await workspace.open(
    files.map((file) => ({ path: `${basename(top) || 'root'}/${pathFrom(top, file.path)}`, file })),
  );

  // A file is found by what it is, because its name gets a suffix where another differs only in letter case.
  const file = disk.files.get(onDisk);
  const [start] = roots.flatMap((root) =>
    file ? entriesUnder(root, ({ address }) => address?.origin === file) : (entryAt(root, pathFrom(top, onDisk)) ?? []),
  );
  if (!start) throw empty;
  const { entry, isFound } = await entryInside(workspace, start, inside);
  const pathOnDisk = (entryPath: string): string => join(top, ...entryPath.split('/').slice(1));
  if (isFound) return { entry, filesOnDisk, skipped, pathOnDisk };
  const fault = entry.children ? 'has nothing of that name' : 'is not an archive that can be read';
  throw new Error(`${path}: ${entry.name} ${fault}.`);
}
