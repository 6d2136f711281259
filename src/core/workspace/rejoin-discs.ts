import { sameName } from '../assets/names';
import { isOfInstaller } from '../library/disc-files';
import type { Entry } from '../library/entry';

const SHEET_NAME = /\.cue$/i;

/**
 * When the files of a disc or an installer are opened one after another, the earlier ones were listed without the later
 * ones. This lists again those that came before `roots`, and gives the images and headers that show what `roots` hold.
 */
export async function rejoinDiscs(
  tree: Entry,
  roots: Entry[],
  readAgain: (earlier: Entry[]) => Promise<Entry[]>,
): Promise<Entry[]> {
  if (roots.every(({ kind }) => kind === 'folder')) return [];
  const earlierFiles = (): Entry[] =>
    (tree.children ?? []).filter((root) => root.kind !== 'folder' && !roots.some(({ name }) => name === root.name));
  const headers = await readAgain(
    earlierFiles().filter((earlier) => earlier.archive && roots.some((root) => isOfInstaller(root, earlier))),
  );
  const sheets = await readAgain(
    earlierFiles().filter(({ name, archive }) => SHEET_NAME.test(name) && !archive?.disc?.isWhole),
  );
  const discs = [...roots, ...sheets]
    .flatMap(({ archive }) => archive?.disc ?? [])
    .filter(({ sheet, images }) => roots.some(({ name }) => name === sheet || images.includes(name)));
  const images = discs.flatMap((disc) => disc.images);
  await readAgain(earlierFiles().filter(({ name }) => images.some((image) => sameName(image, name))));
  return [...headers, ...(tree.children ?? []).filter(({ name }) => discs.some((disc) => disc.images[0] === name))];
}
