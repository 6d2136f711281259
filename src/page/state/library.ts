import { create } from 'zustand';
import { baseName } from '../../core/assets/names';
import type { PickedFile } from '../../core/library/build-tree';
import { type Entry, walk } from '../../core/library/entry';
import type { Versions } from '../../core/workspace/workspace';
import { attempt, notify } from './notices';
import { navigate, useRoute } from './route';
import { workspace } from './workspace';

export interface Progress {
  label: string;
  done?: number;
  total?: number;
}

/** Collects the files of a drop or a picker, reporting how many it has so far. */
export type Gather = (onCount: (count: number) => void) => Promise<PickedFile[]>;

export const useLibrary = create<Versions & { opening?: Progress }>(() => workspace.versions);
workspace.subscribe(() => useLibrary.setState(workspace.versions));

/** A URL from an earlier visit is followed, and a model on screen stays, since the drop may be its textures. */
function goToOpened(roots: Entry[], isRefresh: boolean): void {
  const wasEmpty = !isRefresh && workspace.tree.children?.length === roots.length;
  const { entry, isFound } = walk(workspace.tree, useRoute.getState().path);
  const isTextureDrop = isFound && entry.kind === 'model' && roots[0].kind === 'picture';
  if (entry.parent && (wasEmpty || isRefresh || isTextureDrop)) return;
  navigate({ path: roots.length === 1 ? roots[0].path : '' }, wasEmpty ? 'replace' : 'push');
}

let openings = 0;

export function open(gather: Gather): void {
  const show = (opening: Progress): void => useLibrary.setState({ opening });
  openings++;
  show({ label: 'Finding files' });
  workspace.warmUp();
  const files = gather((done) => show({ label: 'Finding files', done }));
  attempt('open that', async () => {
    try {
      const { roots, isRefresh } = await workspace.open(files, {
        onProgress: (done, total) => show({ label: 'Reading archive tables', done, total }),
      });
      if (roots.length === 0) return notify('There are no files in what you opened.', true);
      if (isRefresh) {
        notify(`Refreshed ${roots.map(({ name }) => name).join(', ')}.`);
      }
      goToOpened(roots, isRefresh);
    } finally {
      if (--openings === 0) useLibrary.setState({ opening: undefined });
    }
  });
}

export const openSample = (): void =>
  open(async () => {
    const files = await workspace.run('action', (api) => api.buildSample());
    return files.map(({ path, bytes }) => ({ path, file: new File([bytes], baseName(path), { lastModified: 0 }) }));
  });

export function closeRoot(root: Entry): void {
  if (walk(workspace.tree, useRoute.getState().path.split('/')[0]).entry.name === root.name) navigate({ path: '' });
  workspace.close(root);
}
