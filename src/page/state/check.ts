import { create } from 'zustand';
import { hex } from '../../core/assets/problem';
import type { Finding } from '../../core/inspect/check';
import { type Entry, entriesUnder, fileRef, isFile } from '../../core/library/entry';
import { settleEdits } from './edit-history';
import { inBatches, library, newBulkPool } from './jobs';
import { snapshotFor, useLibrary } from './library';

export type PlacedFinding = Finding & { path: string };

export interface CheckState {
  status: 'not run' | 'running' | 'cancelled' | 'finished' | 'outdated';
  done: number;
  total: number;
  /** By format: how many files were read, and how many of them have errors. */
  formats: Record<string, [files: number, faulty: number]>;
  findings: PlacedFinding[];
  cancel?: () => void;
}

const FRESH: CheckState = { status: 'not run', done: 0, total: 0, formats: {}, findings: [] };

export const useCheck = create<CheckState>(() => FRESH);

/** Changes whenever a file is opened, closed, refreshed or edited, but not when an archive is merely listed. */
const revisionsUnder = (entry: Entry): string =>
  isFile(entry) ? String(entry.revision) : (entry.children ?? []).map(revisionsUnder).join();

let checkedRevisions: string | undefined;

// A result describes the files that it read, so it goes when they change.
useLibrary.subscribe(({ contentVersion }, before) => {
  if (contentVersion === before.contentVersion || checkedRevisions === undefined) return;
  if (checkedRevisions === revisionsUnder(library)) return;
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
  checkedRevisions = revisionsUnder(library);
  useCheck.setState({ ...FRESH, status: 'running', cancel });
  try {
    const { tree } = await snapshotFor(library);
    control.signal.throwIfAborted();
    const pool = newBulkPool(undefined, control.signal, tree);
    const files = entriesUnder(tree).filter(isFile).map(fileRef);
    useCheck.setState({ total: files.length });
    await Promise.all(
      inBatches(files, 8 << 20, ({ size }) => size + 0x20000).map(async (batch) => {
        const results = await pool.run((api) => api.check(batch));
        const { done, findings, formats } = useCheck.getState();
        const counted = { ...formats };
        for (const result of results) {
          const [count, faulty] = counted[result.format] ?? [0, 0];
          counted[result.format] = [count + 1, faulty + Number(result.findings.some(({ level }) => level === 'error'))];
        }
        const placed = results.flatMap((result, index) =>
          result.findings.map((finding) => ({ ...finding, path: batch[index].path })),
        );
        useCheck.setState({
          done: done + batch.length,
          formats: counted,
          findings: placed.length > 0 ? findings.concat(placed) : findings,
        });
      }),
    );
    useCheck.setState({ status: 'finished' });
  } finally {
    if (!control.signal.aborted) cancel();
  }
}

/** Names, offsets and messages, but nothing of the files' contents. */
export function reportOf({ status, done, total, formats, findings }: CheckState): string {
  const lines = [
    `Mashed Viewer ${APP_VERSION} library check: ${status}, ${done} of ${total} files read`,
    '',
    ...Object.entries(formats)
      .map(([format, [files, faulty]]) => `${format}: ${files} read, ${faulty} with errors`)
      .sort(),
    '',
    ...findings
      .map(
        ({ level, kind, path, offset, message }) =>
          `${level.toUpperCase()} [${kind}] ${path}${offset === undefined ? '' : ` @ ${hex(offset)}`}: ${message}`,
      )
      .sort(),
  ];
  return `${lines.join('\r\n')}\r\n`;
}
