import { create } from 'zustand';
import type { Entry } from '../../core/library/entry';
import { asOnDisk, type Comparison, compareTrees } from '../../core/workspace/compare-trees';
import { messageOf } from './notices';
import { workspace } from './workspace';

/** The last comparison. It is kept here, so that following a link and coming back does not start it again. */
interface CompareState {
  status: 'not run' | 'running' | 'cancelled' | 'failed' | 'finished';
  /** The paths of its two sides. */
  paths?: string[];
  /** From 0 to 1. */
  progress?: number;
  result?: Comparison;
  error?: string;
}

export const useCompare = create<CompareState>(() => ({ status: 'not run' }));

let control = new AbortController();
let comparedFiles: unknown[] = [];

/** The files on disk that the sides were opened from. Opening them again gives other objects, and an edit does not. */
function filesBehind(paths: string[]): unknown[] {
  const roots = new Set(paths.map((path) => path.split('/')[0]));
  return workspace.roots.pickedUnder('').flatMap(({ path, file }) => (roots.has(path.split('/')[0]) ? [file] : []));
}

workspace.subscribe(() => {
  const { paths } = useCompare.getState();
  if (!paths) return;
  const files = filesBehind(paths);
  if (files.length === comparedFiles.length && files.every((file, index) => file === comparedFiles[index])) return;
  control.abort();
  useCompare.setState({ status: 'not run' }, true);
});

export function cancelCompare(): void {
  control.abort();
  useCompare.setState({ status: 'cancelled' });
}

export async function compare(before: Entry, after: Entry): Promise<void> {
  control.abort();
  control = new AbortController();
  const { signal } = control;
  const paths = [before.path, after.path];
  const show = (state: CompareState): void => void (signal.aborted || useCompare.setState({ ...state, paths }, true));
  comparedFiles = filesBehind(paths);
  show({ status: 'running' });
  try {
    const sides = await Promise.all([asOnDisk(workspace, before), asOnDisk(workspace, after)]);
    const onProgress = (done: number, total: number): void => show({ status: 'running', progress: done / total });
    show({ status: 'finished', result: await compareTrees(workspace, sides, { signal, onProgress }) });
  } catch (error) {
    show({ status: 'failed', error: messageOf(error) });
    // The rest of its jobs would otherwise go on, and report progress.
    if (!signal.aborted) control.abort();
  }
}
