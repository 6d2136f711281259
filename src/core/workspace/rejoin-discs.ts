import { sameName } from '../assets/names';
import type { Entry } from '../library/entry';

const SHEET_NAME = /\.cue$/i;

/**
 * When a disc's files are opened one after another, the earlier ones were listed without the later ones. This lists
 * again those that came before `roots`, and gives the images that show the discs to which `roots` belong.
 */
export async function rejoinDiscs(
  tree: Entry,
  roots: Entry[],
  readAgain: (earlier: Entry[]) => Promise<Entry[]>,
): Promise<Entry[]> {
  if (roots.every(({ kind }) => kind === 'folder')) return [];
  const earlierFiles = (): Entry[] =>
    (tree.children ?? []).filter((root) => root.kind !== 'folder' && !roots.some(({ name }) => name === root.name));
  const sheets = await readAgain(
    earlierFiles().filter(({ name, archive }) => SHEET_NAME.test(name) && !archive?.disc?.isWhole),
  );
  const discs = [...roots, ...sheets]
    .flatMap(({ archive }) => archive?.disc ?? [])
    .filter(({ sheet, images }) => roots.some(({ name }) => name === sheet || images.includes(name)));
  const images = discs.flatMap((disc) => disc.images);
  await readAgain(earlierFiles().filter(({ name }) => images.some((image) => sameName(image, name))));
  return (tree.children ?? []).filter(({ name }) => discs.some((disc) => disc.images[0] === name));
}
