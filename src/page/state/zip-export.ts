import { transfer } from 'comlink';
import { create } from 'zustand';
import { countText } from '../../core/assets/count-text';
import { type ExportItem, REPORT_NAME } from '../../core/exporters/export-plan';
import { buffersOf } from '../../core/exporters/parcels';
import type { Entry } from '../../core/library/entry';
import { type ExportSession, runExport } from '../../core/workspace/export-session';
import { snapshotOfSeveral } from '../../core/workspace/export-several';
import { type ExportOptions, exportTree } from '../../core/workspace/export-tree';
import { isCancelled } from '../../core/workspace/job-queue';
import { withConcurrency } from '../../core/workspace/snapshot';
import { isOutOfRoom } from '../workers/no-room';
import { showExport } from './exports';
import { attempt, messageOf, notify } from './notices';
import { chooseTarget } from './saving';
import { useSettings } from './settings';
import { settleEdits } from './typing';
import { workspace } from './workspace';

/** Each takes about 80 MB, and two already convert about as fast as a browser writes. */
const MOST_CONVERTERS = 2;

function explain(error: unknown): string {
  return isOutOfRoom(error)
    ? 'There is no room left for it. Free some disk space, leave the private window, or export less at once.'
    : messageOf(error);
}

/** Streams a ZIP through a worker of its own, with progress and Cancel. Resolves to whether it was saved. */
export async function saveZip(name: string, fill: (session: ExportSession) => Promise<void>): Promise<boolean> {
  const target = await chooseTarget(name);
  const control = new AbortController();
  const { progress, end } = showExport(name, () => control.abort());

  try {
    const { file, report } = await workspace.run('alone', async (api) => {
      // This is not awaited yet, so that `fill` takes its snapshot before the user has time to close a folder.
      const opened = api.openZip(target.destination);
      const emptyParcels: ArrayBuffer[] = [];
      async function add(items: ExportItem[]) {
        await opened;
        const { problems, parcels } = await api.addToZip(transfer(items, buffersOf(items)));
        emptyParcels.push(...parcels);
        return problems;
      }
      try {
        const [report] = await Promise.all([runExport({ add, emptyParcels }, fill, control.signal, progress), opened]);
        return { report, file: await api.finishZip() };
      } catch (error) {
        await opened.then(() => api.discardZip()).catch(() => undefined);
        throw error;
      }
    });
    target.deliver(file);
    const count = countText(report.size, 'file');
    notify(
      report.size > 0 ? `Saved ${name}. ${count} had problems: see ${REPORT_NAME} in it.` : `Saved ${name}.`,
      report.size > 0,
    );
    return true;
  } catch (error) {
    await target.remove();
    notify(
      isCancelled(error) ? `Cancelled ${name}. Nothing was saved.` : `Could not save ${name}. ${explain(error)}`,
      !isCancelled(error),
    );
    return false;
  } finally {
    control.abort();
    end();
  }
}

export function exportEntries(entries: Entry[], options: ExportOptions, name: string): Promise<boolean> {
  return saveZip(name, async (session) => {
    await settleEdits();
    const { guessedRate } = useSettings.getState();
    let count = 0;
    const add: ExportSession['add'] = (items) => {
      count += items.length;
      return session.add(items);
    };
    const snapshot = await snapshotOfSeveral(workspace, entries, session.signal);
    await exportTree(withConcurrency(snapshot, MOST_CONVERTERS), { ...options, guessedRate }, { ...session, add });
    if (options.only && count === 0) throw new Error(`There are no ${options.only.join(' or ')} here.`);
  });
}

/** Saves the exact bytes of several entries in one ZIP, with each archive left whole. */
export function downloadSeveral(entries: Entry[]): void {
  const name = `${countText(entries.length, 'item')}.zip`;
  attempt(`save ${name}`, () => exportEntries(entries, { mode: 'installed', models: 'GLB' }, name));
}

/** The entries that the Export dialog is open for. */
export const useExportRequest = create<{ entries?: Entry[] }>(() => ({}));

export const askToExport = (entries: Entry[] | undefined): void => useExportRequest.setState({ entries });
