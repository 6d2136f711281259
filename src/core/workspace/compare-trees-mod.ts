// Turns a comparison into the mod that makes its old side into its new one.
import { baseName, joinPath, sameName, stemOf } from '../assets/names';
import type { ExportItem } from '../exporters/export-plan';
import { type Entry, type FileEntry, fileRef, isFile, lineage } from '../library/entry';
import type { GameLayout } from '../library/game-layout';
import { type Change, type ContentMap, type ModInfo, pathOf, type Target, targetKey } from '../mods/change';
import type { Imported } from '../mods/import-request';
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

const REMADE_TEXTURES =
  'A mod holds a changed texture as one picture. Its mip levels and palette are made again, so their bytes will differ.';
const OTHER_BYTES = 'A mod holds its parts, but not their order or the bytes around them.';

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

  /** Applies the parts that were found, and names each file or entry that does not then have the new side's bytes. */
  async function inexactIn(difference: Difference, target: Target, found: Imported): Promise<string[]> {
    const { before, after, status, entries } = difference;
    const own = found.changes.filter((change) => targetKey(change) === targetKey(target));
    if (!before || !after || status !== 'changed' || own.some(({ action }) => action !== 'part')) return [];
    if (before.archive && target.entry === undefined) {
      const inner = entries.map((entry) =>
        inexactIn(entry, { ...target, entry: entry.before?.path.slice(before.path.length + 1) }, found),
      );
      return (await Promise.all(inner)).flat();
    }
    // One that was refused has no changes, and is listed already.
    if (own.length === 0 && found.notes.length > 0) return [];
    const parts = { changes: own.map((change) => ({ ...change, entry: undefined })), contents: found.contents };
    const [isExact] = await workspace.run(
      'bulk',
      async (api) => {
        const { blob = new Blob() } = await api.buildBlob(before.name, fileRef(before), parts, edition);
        return api.areSame([[{ address: { origin: blob, steps: [] } }, fileRef(after)]]);
      },
      signal,
    );
    const hasTextures = own.some((change) => change.action === 'part' && change.kind === 'texture');
    return isExact === true ? [] : [`${pathOf(target)}: ${hasTextures ? REMADE_TEXTURES : OTHER_BYTES}`];
  }

  async function changesFor(difference: Difference): Promise<{ changes: Change[]; leftOut: string[] }> {
    const { before, after } = difference;
    // The mod spells a path as the old side does.
    const target = targetAt(before ? before.path.slice(top.path.length + 1) : difference.path);
    const leftOut = (reason: string, suffix = ''): string => `${pathOf(target) || newTop.name}${suffix}: ${reason}`;
    const fault = faultOf(difference, target);
    if (fault) return { changes: [], leftOut: [leftOut(fault)] };
    if (before && !archive) originals.set(target.file, namedAs(before, target.file));
    if (!after) return { changes: [{ ...target, action: 'delete' }], leftOut: [] };
    // The new file is taken as a mod's would be, so whatever a game would refuse is refused here.
    const request = { target, original: before && fileRef(before), whole: fileRef(after), converted: [], parts: [] };
    const found = await workspace.run('bulk', (api) => api.importChanges(request, edition), signal);
    for (const [hash, blob] of found.contents) contents.set(hash, blob);
    const refused = found.notes.map(([suffix, reason]) => leftOut(reason, suffix));
    const inexact = await inexactIn(difference, target, found);
    return { changes: found.changes, leftOut: [...refused, ...inexact] };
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
