// Gives the code in `mods` the workers that it needs. The page and the command both come through here.
import type { FileRef } from '../assets/address';
import { baseName } from '../assets/names';
import { type Entry, type FileEntry, isFile, nextRevision } from '../library/entry';
import type { Hash } from '../mods/change';
import type { InstallTools } from '../mods/install-plan';
import type { ModLayout } from '../mods/mod-layout';
import type { ModReader } from '../mods/read-mod';
import type { ModWriter } from '../mods/write-mod';
import type { ShownFiles } from './shown-files';
import type { Workspace } from './workspace';

/** The files on disk beneath `top`, by their paths from it. An archive counts as one file. */
export function filesOnDisk(top: Entry): Map<string, FileEntry> {
  const filesIn = (entry: Entry): FileEntry[] => (isFile(entry) ? [entry] : (entry.children ?? []).flatMap(filesIn));
  const files = top.children && !top.archive?.repacking ? top.children.flatMap(filesIn) : filesIn(top);
  return new Map(files.map((file) => [file.path.slice(top.path.length).replace(/^\//, ''), file]));
}

export function modTools(workspace: Workspace, layout: ModLayout, edition: string | undefined): ModReader & ModWriter {
  return {
    game: workspace.host.game,
    layout,
    edition,
    problemsOf: (file) => workspace.run('action', (api) => api.problemsOf(file)),
    bytesOf: (file) => workspace.run('action', (api) => api.readRange(file, 0, file.size)),
    importChanges: (request) => workspace.run('action', (api) => api.importChanges(request, edition)),
    exportChanges: (original, changes, contents) =>
      workspace.run('action', (api) => api.exportChanges(original, changes, contents, edition)),
    async packFolder(folder, files) {
      const { name, bytes } = await workspace.run('action', (api) => api.packFolder(folder, files));
      const address = { origin: new Blob([bytes]), steps: [] };
      const file: FileRef = { path: name, name, size: bytes.length, revision: nextRevision(), address };
      return { name, file };
    },
  };
}

/** `shown` and `contents` are what is in memory already. */
export function installTools(
  workspace: Workspace,
  shown: ShownFiles,
  contents: ReadonlyMap<Hash, Blob>,
  edition: string | undefined,
): InstallTools {
  return {
    layout: workspace.host.game,
    async build(path, original, set) {
      const ready = shown.builtFrom(path, original.state, set.changes, edition);
      if (ready) return { data: ready, skipped: [], faults: [] };
      const data = await original.read();
      const { blob, ...built } = await workspace.run('action', (api) =>
        api.buildBlob(baseName(path), data, set, edition),
      );
      return { ...built, data: blob };
    },
    hash: (blob) => shown.hashOf(blob),
    held: (path, state) => shown.blobWith(path, state) ?? contents.get(state),
    compare: (file, before, after) =>
      workspace.run('action', (api) => api.compare({ file }, baseName(file), before, after, edition)),
  };
}
