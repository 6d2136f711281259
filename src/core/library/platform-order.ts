// A game may keep a file once for each platform, in folders such as PS2 and XBOX beside the shared files.
import { baseName, folderOf, joinPath } from '../assets/names';
import type { GameLayout } from './game-layout';

type Prefixes = Pick<GameLayout, 'searchPrefixes'>;

/** The prefix of the platform's folder that a file lies in, such as `xbox/`. It is empty for a shared file. */
export function prefixOf(path: string, { searchPrefixes }: Prefixes): string {
  const folder = `${baseName(folderOf(path)).toLowerCase()}/`;
  return searchPrefixes.includes(folder) ? folder : '';
}

/** The path by which the game asks for a file, in lower case: without its platform's folder. */
export const sharedPathOf = (path: string, layout: Prefixes): string =>
  (prefixOf(path, layout) ? joinPath(folderOf(folderOf(path)), baseName(path)) : path).toLowerCase();

/**
 * Keeps the order of `files`, except that a file in the folder `ownPrefix` goes before the shared file that it stands
 * for, and that those of other platforms go last.
 */
export function inPlatformOrder<File extends { path: string }>(
  files: File[],
  ownPrefix: string,
  layout: Prefixes,
): File[] {
  const withPrefix = (isWanted: (prefix: string) => boolean): File[] =>
    files.filter(({ path }) => isWanted(prefixOf(path, layout)));
  const own = new Map(
    withPrefix((prefix) => prefix === ownPrefix).map((file) => [sharedPathOf(file.path, layout), file]),
  );
  const usable = withPrefix((prefix) => prefix === ownPrefix || prefix === '');
  return [...new Set([...usable.flatMap((file) => [own.get(file.path.toLowerCase()) ?? file, file]), ...files])];
}
