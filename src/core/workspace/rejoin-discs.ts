import { sameName } from '../assets/names';
import type { CoreJobs } from '../jobs/core-jobs';
import type { Entry } from '../library/entry';
import type { Workspace } from './workspace';

const SHEET_NAME = /\.cue$/i;

/**
 * A disc whose files are opened one after another was listed without the later ones. This opens again those of its
 * files that came before `roots`, and gives the images that now show such discs.
 */
export async function rejoinDiscs<Api extends CoreJobs>(workspace: Workspace<Api>, roots: Entry[]): Promise<Entry[]> {
  if (roots.every(({ kind }) => kind === 'folder')) return [];
  const open = (): Entry[] => workspace.tree.children ?? [];
  async function reopen(names: string[]): Promise<Entry[]> {
    const earlier = names.filter((name) => !roots.some((root) => sameName(root.name, name)));
    const files = workspace.pickedUnder('').filter(({ path }) => earlier.some((name) => sameName(name, path)));
    return files.length > 0 ? (await workspace.open(files)).roots : [];
  }
  const waiting = open().filter(({ name, archive }) => SHEET_NAME.test(name) && !archive?.disc?.isWhole);
  const sheets = await reopen(waiting.map(({ name }) => name));
  const discs = [...roots, ...sheets]
    .flatMap(({ archive }) => archive?.disc ?? [])
    .filter(({ sheet, images }) => roots.some(({ name }) => name === sheet || images.includes(name)));
  await reopen(discs.flatMap(({ images }) => images));
  return open().filter(({ name }) => discs.some(({ images }) => images[0] === name));
}
