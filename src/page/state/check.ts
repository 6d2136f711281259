import { create } from 'zustand';
import { type Entry, isFile } from '../../core/library/entry';
import { type CheckResult, checkTree } from '../../core/workspace/check-tree';
import { settleEdits } from './edit-history';
import { workspace } from './workspace';

export interface CheckState extends CheckResult {
  status: 'not run' | 'running' | 'cancelled' | 'finished' | 'outdated';
  cancel?: () => void;
}

const FRESH: CheckState = { status: 'not run', done: 0, total: 0, formats: {}, findings: [] };

export const useCheck = create<CheckState>(() => FRESH);

/** Changes whenever a file is opened, closed, refreshed or edited, but not when an archive is merely listed. */
const revisionsUnder = (entry: Entry): string =>
  isFile(entry) ? String(entry.revision) : (entry.children ?? []).map(revisionsUnder).join();

let checkedRevisions: string | undefined;

// A result describes the files that it read, so it goes when they change.
workspace.subscribe(() => {
  if (checkedRevisions === undefined) return;
  if (checkedRevisions === revisionsUnder(workspace.tree)) return;
  checkedRevisions = undefined;
  useCheck.getState().cancel?.();
  useCheck.setState({ ...FRESH, status: 'outdated' });
});

export async function checkLibrary(): Promise<void> {
  await settleEdits();
  const control = new AbortController();
  function cancel(): void {
    control.abort();
    useCheck.setState(({ status }) => ({ status: status === 'running' ? 'cancelled' : status, cancel: undefined }));
  }
  checkedRevisions = revisionsUnder(workspace.tree);
  useCheck.setState({ ...FRESH, status: 'running', cancel });
  try {
    await checkTree(
      await workspace.snapshot('', control.signal),
      (result) => control.signal.aborted || useCheck.setState(result),
    );
    control.signal.throwIfAborted();
    useCheck.setState({ status: 'finished' });
  } finally {
    if (!control.signal.aborted) cancel();
  }
}
