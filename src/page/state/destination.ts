import { type Entry, isFile, walk } from '../../core/library/entry';
import type { GameLayout } from '../../core/library/game-layout';
import { onlyGameIn } from '../../core/library/only-game';
import type { Opened } from '../../core/workspace/roots';
import type { Route } from './route';

/**
 * Where to go after an opening: to what was opened, or the Home of the one game inside it. A URL from an earlier visit is
 * followed instead, and a model on screen stays, since the drop may be its textures.
 */
export function destinationOf(
  tree: Entry,
  { roots, isRefresh }: Pick<Opened, 'roots' | 'isRefresh'>,
  { path, view }: Route,
  layout: GameLayout,
): { path: string; isFirst: boolean } | undefined {
  const isFirst = !isRefresh && tree.children?.length === roots.length;
  const { entry, isFound } = walk(tree, path);
  const game = onlyGameIn(roots, layout);
  // Cancelling the unpacking of a zipped disc leaves the user at the ZIP, and dropping it again asks for its game.
  const isRetry = isRefresh && game && game !== entry && isFound && !view && isFile(entry) && roots.includes(entry);
  const isLibraryTab = path === '' && view !== undefined;
  const isTextureDrop = isFound && entry.kind === 'model' && roots[0].kind === 'picture';
  if (!isRetry && (entry.parent || isLibraryTab) && (isFirst || isRefresh || isTextureDrop)) return undefined;
  return { path: (game ?? (roots.length === 1 ? roots[0] : tree)).path, isFirst };
}

/** Whether a URL shows one of these folders and files, or a tab of the whole library. */
export const isRouteInto = (names: string[], { path, view }: Route): boolean =>
  path === '' ? view !== undefined : names.includes(path.split('/')[0]);
