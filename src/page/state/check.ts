import { create } from 'zustand';
import { type Entry, isFile } from '../../core/library/entry';
import { type CheckResult, checkTree } from '../../core/workspace/check-tree';
import { settleEdits } from './typing';
import { workspace } from './workspace';

export interface CheckState extends CheckResult {
  status: 'not run' | 'running' | 'cancelled' | 'finished' | 'outdated';
  cancel?: () => void;
  /** The revisions of the files that the result describes. */
  checkedRevisions?: string;
}

const FRESH: CheckState = { status: 'not run', done: 0, total: 0, formats: {}, findings: [] };

export const useCheck = create<CheckState>(() => FRESH);

/** Changes whenever a file is opened, closed, refreshed or edited, but not when an archive is merely listed. */
const revisionsUnder = (entry: Entry): string =>
  isFile(entry) ? String(entry.revision) : (entry.children ?? []).map(revisionsUnder).join();

// A result describes the files that it read, so it is discarded when they change.
workspace.subscribe(() => {
  const { checkedRevisions, cancel } = useCheck.getState();
  if (checkedRevisions === undefined || checkedRevisions === revisionsUnder(workspace.tree)) return;
  cancel?.();
  useCheck.setState({ ...FRESH, status: 'outdated', checkedRevisions: undefined });
});

export async function checkLibrary(): Promise<void> {
  await settleEdits();
  const control = new AbortController();
  function cancel(): void {
    control.abort();
    useCheck.setState(({ status }) => ({ status: status === 'running' ? 'cancelled' : status, cancel: undefined }));
  }
  useCheck.setState({ ...FRESH, status: 'running', cancel, checkedRevisions: revisionsUnder(workspace.tree) });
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
