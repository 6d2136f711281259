// Lets an export take several entries, by making them look like one folder.
import { type ExportMode, planExport } from '../exporters/export-plan';
import { filesOfDisc } from '../library/disc-files';
import { type Entry, lineage, newEntry } from '../library/entry';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

/** Leaves out the entries that lie inside another of them. */
function outermost(entries: Entry[]): Entry[] {
  const all = new Set(entries);
  return [...all].filter((entry) => !lineage(entry).some((above) => above !== entry && all.has(above)));
}

/** A disc is one row of the tree, so choosing any of its files chooses them all. */
function withWholeDiscs(entries: Entry[]): Entry[] {
  return outermost(entries.flatMap((entry) => (entry.archive?.disc ? filesOfDisc(entry) : entry)));
}

/**
 * A tree of only these entries and the folders that lead to them from the folder that they share. An archive on the way
 * becomes a plain folder, since a part of it could not be packed again.
 */
function treeOf(entries: Entry[]): Entry {
  const ways = entries.map((entry) => lineage(entry).slice(0, -1));
  const parting = ways[0].findIndex(({ path }, depth) => ways.some((way) => way.at(depth)?.path !== path));
  const top = newEntry('', undefined, { children: [] });
  const folders = new Map<string, Entry>();
  for (const [index, way] of ways.entries()) {
    let parent = top;
    for (const { path, name, archive } of way.slice(parting < 0 ? ways[0].length : parting)) {
      const folder = folders.get(path) ?? newEntry(archive?.repacking?.folder ?? name, parent, { children: [] });
      if (!folders.has(path)) parent.children?.push(folder);
      folders.set(path, folder);
      parent = folder;
    }
    parent.children?.push(entries[index]);
  }
  return top;
}

/** The files that an export reads. They are counted from its plan, since a sheet's own size says nothing of its disc. */
export function tallyExport(entries: Entry[], mode: ExportMode): { count: number; size: number } {
  const { files } = planExport(entries.length === 1 ? entries[0] : treeOf(withWholeDiscs(entries)), mode);
  return { count: files.length, size: files.reduce((sum, { file }) => sum + file.size, 0) };
}

export async function snapshotOfSeveral(
  workspace: Pick<Workspace, 'snapshot'>,
  entries: Entry[],
  signal?: AbortSignal,
): Promise<Snapshot> {
  if (entries.length === 1) return workspace.snapshot(entries[0].path, signal);
  const parts = await Promise.all(withWholeDiscs(entries).map(({ path }) => workspace.snapshot(path, signal)));
  return { ...parts[0], entry: treeOf(parts.map(({ entry }) => entry)) };
}
