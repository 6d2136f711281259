import { joinPath } from '../../../core/assets/names';
import { ExportPaths } from '../../../core/exporters/export-plan';
import { type Entry, isFile, lineage } from '../../../core/library/entry';
import { installationOf } from '../install/installation';

/** Keeps a file that is not the game's from landing on one of the game's own when the ZIP is unpacked. */
const OUTSIDE_THE_GAME = 'Other files';

const droppedFolderOf = (entry: Entry): Entry => lineage(entry).slice(0, -1).at(1) ?? lineage(entry)[0];

/**
 * Where each changed file goes in a ZIP that is unpacked over the game's folder. With no game among them, paths start
 * at the dropped folder. With several games or dropped folders, each has a folder in the ZIP.
 */
export function savedPaths(files: Entry[]): string[] {
  const games = files.flatMap((file) => installationOf(file) ?? []);
  const droppedFolders = files.map(droppedFolderOf);
  // A ZIP with a TOASTART folder is more likely a mod than a second game, if it is open beside a real one.
  const candidates = [
    games.filter((game) => !lineage(game).some(isFile)),
    games,
    droppedFolders.filter(({ path }) => path),
  ];
  const tops = new Set(candidates.find(({ length }) => length > 0) ?? droppedFolders);
  const [top] = tops;
  const pathOf = (file: Entry): string => {
    if (tops.size > 1) return file.path;
    if ((games.length > 0 ? installationOf(file) : droppedFolderOf(file)) !== top)
      return joinPath(OUTSIDE_THE_GAME, file.path);
    return top.path ? file.path.slice(top.path.length + 1) : file.path;
  };

  const names = new ExportPaths();
  const claimed = new Map<string, string>();
  return files.map((file) =>
    pathOf(file)
      .split('/')
      .reduce((folder, name) => {
        const path = claimed.get(joinPath(folder, name)) ?? names.claim(folder, name);
        claimed.set(joinPath(folder, name), path);
        return path;
      }, ''),
  );
}
