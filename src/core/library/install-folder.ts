import type { PickedFile } from './build-tree';
import { type GameLayout, INSTALL_FOLDER } from './game-layout';

/** Without what installs keep beside a game's data folders. */
export function withoutInstallFolders(files: PickedFile[], { dataFolders }: GameLayout): PickedFile[] {
  const folderAbove = (path: string, name: string): string | undefined => {
    const place = path.toLowerCase().lastIndexOf(`/${name.toLowerCase()}/`);
    return place < 0 ? undefined : path.slice(0, place);
  };
  const tops = new Set(files.flatMap(({ path }) => folderAbove(path, INSTALL_FOLDER) ?? []));
  const games = new Set(
    [...tops].filter((top) => files.some(({ path }) => dataFolders.some((name) => folderAbove(path, name) === top))),
  );
  return files.filter(({ path }) => !games.has(folderAbove(path, INSTALL_FOLDER) ?? ''));
}
