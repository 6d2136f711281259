// What a collection holds, and how each of its items finds its file again on a later visit.
import * as v from 'valibot';
import { baseName, joinPath, sameName } from '../../core/assets/names';
import { type Entry, entriesUnder, entryAt, lineage, walk } from '../../core/library/entry';
import type { GameLayout } from '../../core/library/game-layout';

export const MOST_ITEMS = 5000;
export const LONGEST_LABEL = 200;

export function checkItemCount(count: number): void {
  if (count > MOST_ITEMS) throw new Error(`A collection holds at most ${MOST_ITEMS.toLocaleString('en')} items.`);
}

const text = (most: number) => v.pipe(v.string(), v.maxLength(most));

/** An item as format 1 stores it, in the browser and in a collection's file. */
export const collected = v.object({
  kind: v.picklist(['sound', 'picture', 'model', 'file', 'view']),
  /** The path that the game's folder had when the item was starred. Outside a game, it is the name of the root. */
  folder: text(1000),
  /** Which game that folder holds. The platform is written as the game's search prefix, such as `pc/`. */
  game: v.optional(v.object({ platform: text(100), edition: v.optional(text(100)) })),
  /** From `folder` on. */
  path: text(1000),
  /** The size of the file, which tells it in a renamed folder that is not a game's. */
  size: v.optional(v.number()),
  /** A clip or a texture in the file, as the URL's `item` names it. */
  item: v.optional(text(1000)),
  /** What follows the question mark in the URL of a view. */
  query: v.optional(text(4000)),
  label: v.optional(text(LONGEST_LABEL), ''),
});

export type Collected = v.InferOutput<typeof collected>;

/** Something that can be starred, by its path in the tree as it is now. */
export type Thing = Pick<Collected, 'kind' | 'path' | 'item' | 'query'>;

const KIND_OF_ENTRY: Partial<Record<Entry['kind'], Thing['kind']>> = {
  sound: 'sound',
  picture: 'picture',
  model: 'model',
};

/** A whole file or folder, or the clip or texture in it that `item` names. */
export const thingOf = ({ kind, path }: Entry, item?: string): Thing => ({
  kind: KIND_OF_ENTRY[kind] ?? 'file',
  path,
  item,
});

/** Two things with the same key share a star. Paths and names ignore case, as they do in the URL. */
export const keyOf = ({ kind, path, item, query = '' }: Thing): string =>
  JSON.stringify([path.toLowerCase(), item?.toLowerCase(), kind === 'view' ? query : undefined]);

/** The thing as it was when it was starred. */
export const asStarred = (item: Collected): Thing => within(item.folder, item);

const within = (folder: string, { kind, path, item, query }: Collected): Thing => ({
  kind,
  path: path ? joinPath(folder, path) : folder,
  item,
  query,
});

export const nameOf = ({ path, item }: Thing): string => item ?? (baseName(path) || 'Library');

const gameOf = (folder: Entry, layout: GameLayout): NonNullable<Collected['game']> => ({
  platform: layout.platformPrefixOf(folder),
  edition: layout.editionOf(folder),
});

/** Describes a thing in a way that does not depend on what its folder is called. */
export function collect(thing: Thing, tree: Entry, layout: GameLayout): Collected {
  const { entry } = walk(tree, thing.path);
  const game = layout.installationOf(entry);
  const folder = (game ?? lineage(entry).at(1) ?? tree).path;
  const mark = game ? { game: gameOf(game, layout) } : { size: entry.size };
  return { ...thing, folder, ...mark, path: thing.path.slice(folder.length + 1), label: '' };
}

/** Makes a function that says where an item is in this tree. It gives undefined if the item's folder is not open. */
export function locator(tree: Entry, layout: GameLayout): (item: Collected) => Thing | undefined {
  const games = entriesUnder(tree, (entry) => entry.children && layout.installationOf(entry) === entry).map(
    (folder) => ({ folder, ...gameOf(folder, layout) }),
  );
  function candidatesFor({ game, folder, path, size }: Collected): Entry[] {
    if (!folder && !game) return [tree];
    if (!game)
      return (tree.children ?? []).filter(
        (root) => sameName(root.name, folder) || (path !== '' && entryAt(root, path)?.size === (size ?? -1)),
      );
    // The edition may be told by a save, which comes and goes, so one that is not known fits either.
    return games
      .filter(({ platform }) => platform === game.platform)
      .filter(({ edition }) => !edition || !game.edition || edition === game.edition)
      .map((open) => open.folder);
  }
  return (item) => {
    const candidates = candidatesFor(item);
    const folder =
      candidates.find(({ path }) => sameName(path, item.folder)) ??
      candidates.find((candidate) => entryAt(candidate, item.path)) ??
      candidates.at(0);
    return folder && within(folder.path, item);
  };
}
