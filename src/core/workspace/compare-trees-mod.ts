// Turns a comparison into the mod that makes its old side into its new one.
import { baseName, joinPath, sameName, stemOf } from '../assets/names';
import type { ExportItem } from '../exporters/export-plan';
import { type Entry, type FileEntry, fileRef, isFile, lineage } from '../library/entry';
import type { GameLayout } from '../library/game-layout';
import { type Change, type ContentMap, type ModInfo, pathOf, type Target } from '../mods/change';
import { ModLayout } from '../mods/mod-layout';
import { EMPTY_MANIFEST, MOD_MANIFEST, writeModManifest } from '../mods/mod-manifest';
import { isDataFolder, pathFault } from '../mods/mod-paths';
import { writeMod } from '../mods/write-mod';
import type { Comparison, Difference } from './compare-trees';
import { modTools } from './mod-tools';
import type { Workspace } from './workspace';

export interface ModPlan {
  /** How many changes the mod holds. */
  changes: number;
  /** The differences that a mod cannot hold, and why. */
  leftOut: string[];
  /** Something that the user should know about the mod as a whole. */
  note?: string;
  write(info: ModInfo): Promise<ExportItem[]>;
}

/** Where the old side lies in a game. */
interface Place {
  /** From the game's top. */
  path: string;
  /** The archive that it is, or lies in, where its entries are compared one by one. */
  archive?: { path: string; file: FileEntry; isEditable: boolean };
}

/** The entries from just beneath the game's top down to this one. A data folder shows where that top is too. */
function lineageInGame(entry: Entry, game: GameLayout): Entry[] | undefined {
  const all = lineage(entry);
  const installation = game.installationOf(entry);
  if (installation?.parent) return all.slice(all.indexOf(installation) + 1);
  const start = all.findIndex(({ name }) => isDataFolder(name, game));
  return start < 0 || all.slice(0, start).some(({ archive }) => archive?.repacking) ? undefined : all.slice(start);
}

const pathOfLineage = (entries: Entry[]): string => entries.map(({ name }) => name).join('/');

function placeOf({ before, after, differences }: Comparison, game: GameLayout): Place | undefined {
  const own = lineageInGame(before, game);
  const isWhole = differences.at(0)?.path === '';
  if (own) {
    const archives = (isWhole ? own.slice(0, -1) : own).filter(isFile);
    const file = archives.at(0);
    const isEditable = archives.length === 1 && file?.archive?.repacking !== undefined;
    const archive = file && { path: pathOfLineage(own.slice(0, own.indexOf(file) + 1)), file, isEditable };
    return { path: pathOfLineage(own), archive };
  }
  // The old side may be a backup that was kept elsewhere.
  const other = lineageInGame(after, game);
  const isAlike = other && isFile(before) === isWhole && !other.slice(0, isWhole ? -1 : undefined).some(isFile);
  return isAlike ? { path: pathOfLineage(other) } : undefined;
}

/** An archive's entries lie in a folder named after it, so a copy under another name must take the game's name for it. */
function namedAs(file: FileEntry, path: string): FileEntry {
  const { archive } = file;
  if (!archive?.repacking || sameName(file.name, baseName(path))) return file;
  return { ...file, archive: { ...archive, repacking: { ...archive.repacking, folder: stemOf(baseName(path)) } } };
}

/** With no game to say where the archive belongs, the mod is the whole archive, which a game places by its name. */
function wholeArchive(before: FileEntry, after: FileEntry, changes: number): ModPlan {
  // A copy is usually named by adding to the name: City (2).piz, City.old.piz.
  const name = after.name.length < before.name.length ? after.name : before.name;
  return {
    changes,
    leftOut: [],
    note: `Neither archive lies in a game, so the mod holds the whole of the new one, as ${name}. For a mod of only what differs, compare it with the archive in the game’s folder.`,
    write: async (info) => [
      { path: MOD_MANIFEST, bytes: writeModManifest({ ...EMPTY_MANIFEST, ...info }) },
      { path: name, address: after.address },
    ],
  };
}

/** Only an archive's entries can be renamed by a mod. A file is deleted, and added under its new name. */
const withoutRenames = (differences: Difference[]): Difference[] =>
  differences.flatMap(({ from, ...difference }) =>
    from === undefined
      ? difference
      : [
          { ...difference, path: from, after: undefined },
          { ...difference, before: undefined },
        ],
  );

export async function planMod(workspace: Workspace, comparison: Comparison, signal?: AbortSignal): Promise<ModPlan> {
  const { game } = workspace.host;
  const { before: top, after: newTop, differences } = comparison;
  const place = placeOf(comparison, game);
  const first = differences.at(0);
  if (!place && first?.status === 'changed' && isFile(top) && isFile(newTop))
    if (top.archive?.repacking && newTop.archive?.repacking) return wholeArchive(top, newTop, first.entries.length);

  const edition = game.editionOf(top) ?? game.editionOf(newTop);
  const { path: start = '', archive } = place ?? {};
  const originals = new Map(archive && [[archive.path, archive.file]]);
  const contents: ContentMap = new Map();

  function targetAt(inner: string): Target {
    const path = inner ? joinPath(start, inner) : start;
    return archive ? { file: archive.path, entry: path.slice(archive.path.length + 1) } : { file: path };
  }

  function faultOf({ status, note }: Difference, { file }: Target): string | undefined {
    if (status === 'unreadable') return note;
    if (status === 'repacked') return 'A mod does not hold the order or the padding of an archive.';
    if (archive && !archive.isEditable) return 'A mod can replace this kind of archive only as a whole.';
    return place || file.includes('/') ? pathFault(file, game) : 'It lies in no game, so it has no place in a mod.';
  }

  async function changesFor(difference: Difference): Promise<{ changes: Change[]; leftOut: string[] }> {
    const { before, after } = difference;
    // The mod spells a path as the old side does.
    const target = targetAt(before ? before.path.slice(top.path.length + 1) : difference.path);
    const leftOut = (reason: string): string => `${pathOf(target) || newTop.name}: ${reason}`;
    const fault = faultOf(difference, target);
    if (fault) return { changes: [], leftOut: [leftOut(fault)] };
    if (before && !archive) originals.set(target.file, namedAs(before, target.file));
    if (!after) return { changes: [{ ...target, action: 'delete' }], leftOut: [] };
    // The new file is taken as a mod's would be, so whatever a game would refuse is refused here.
    const request = { target, original: before && fileRef(before), whole: fileRef(after), converted: [], parts: [] };
    const found = await workspace.run('bulk', (api) => api.importChanges(request, edition), signal);
    for (const [hash, blob] of found.contents) contents.set(hash, blob);
    return { changes: found.changes, leftOut: found.notes.map(([, reason]) => leftOut(reason)) };
  }

  const results = await Promise.all(withoutRenames(differences).map(changesFor));
  const changes = results.flatMap((result) => result.changes);
  return {
    changes: changes.length,
    leftOut: results.flatMap((result) => result.leftOut),
    async write(info) {
      const tools = modTools(workspace, new ModLayout(originals), edition);
      const { items, notes } = await writeMod({ ...info, game: edition, changes }, contents, tools);
      if (notes.length > 0) throw new Error(notes[0]);
      return items;
    },
  };
}
