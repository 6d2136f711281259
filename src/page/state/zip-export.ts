import { transfer } from 'comlink';

import { baseName, compareNames, folderOf } from '../../core/assets/names';
import { describeProblem, type Problem } from '../../core/assets/problem';
import type { Conversion, ModelFormat } from '../../core/exporters/convert';
import {
  type ExportMode,
  type ExportPaths,
  type PlannedFile,
  planExport,
  REPORT_NAME,
} from '../../core/exporters/export-plan';
import type { ZipItem } from '../../core/jobs/zip-job';
import type { Entry } from '../../core/library/entry';
import { isCancelled } from '../../core/workspace/job-queue';
import { settleEdits } from './edit-history';
import { showExport } from './exports';
import { inBatches, newBulkPool } from './jobs';
import { snapshotFor } from './library';
import { messageOf, notify } from './notices';
import { chooseTarget } from './saving';
import { useSettings } from './settings';

const MB = 1 << 20;
/** So that a batch of tiny files is not too many. */
const weightOf = ({ file }: PlannedFile): number => file.size + 0x4000;

const textItem = (path: string, text: string): ZipItem => ({ path, bytes: new TextEncoder().encode(text) });

/** What a ZIP is filled through. */
export interface ZipSession {
  signal: AbortSignal;
  add(items: ZipItem[]): Promise<void>;
  report(path: string, problem: Problem): void;
  progress(done: number, total: number): void;
}

function explain(error: unknown): string {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  return isFull
    ? 'There is no room left for it. Free some disk space, leave the private window, or export less at once.'
    : messageOf(error);
}

/** Streams a ZIP through a worker of its own, with progress and Cancel. Resolves to whether it was saved. */
export async function saveZip(name: string, fill: (session: ZipSession) => Promise<void>): Promise<boolean> {
  const target = await chooseTarget(name);
  const control = new AbortController();
  const { progress, end } = showExport(name, () => control.abort());
  const stopped = new Promise<never>((_, reject) =>
    control.signal.addEventListener('abort', () => reject(control.signal.reason)),
  );
  stopped.catch(() => undefined);
  const faults = new Map<string, Set<string>>();
  const report: ZipSession['report'] = (path, problem) =>
    faults.set(path, (faults.get(path) ?? new Set<string>()).add(describeProblem(problem)));

  const writer = newBulkPool(1);

  try {
    const file = await writer.run(async (api) => {
      await api.openZip(target.destination);
      const add = async (items: ZipItem[]): Promise<void> => {
        control.signal.throwIfAborted();
        const problems = await api.addToZip(
          transfer(
            items,
            items.flatMap((item) => ('bytes' in item ? item.bytes.buffer : [])),
          ),
        );
        for (const [index, problem] of problems.entries()) if (problem) report(items[index].path, problem);
      };
      try {
        await Promise.race([fill({ signal: control.signal, add, report, progress }), stopped]);
        const lines = [...faults]
          .sort(([a], [b]) => compareNames(a, b))
          .flatMap(([path, messages]) => [path, ...[...messages].map((message) => `  ${message}`)]);
        if (lines.length > 0) await add([textItem(REPORT_NAME, `${lines.join('\r\n')}\r\n`)]);
        return await api.finishZip();
      } catch (error) {
        await api.discardZip().catch(() => undefined);
        throw error;
      }
    });
    target.deliver(file);
    const count = faults.size === 1 ? '1 file' : `${faults.size} files`;
    notify(
      faults.size > 0 ? `Saved ${name}. ${count} had problems: see ${REPORT_NAME} in it.` : `Saved ${name}.`,
      faults.size > 0,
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
    writer.close();
    end();
  }
}

const copyOf = ({ path, file }: PlannedFile): ZipItem => ({ path, address: file.address });

function itemsOf(planned: PlannedFile, { outputs, isCopied }: Conversion, paths: ExportPaths): ZipItem[] {
  const { path } = planned;
  const suffix = outputs.at(0)?.folderSuffix;
  const folder = suffix ? paths.claim(folderOf(path), baseName(path) + suffix) : path;
  const made = outputs.map(({ place, name, bytes }) => ({
    path: place === 'inside' ? paths.claim(folder, name) : paths.claim(folderOf(path), baseName(path) + name),
    bytes,
  }));
  return isCopied ? [copyOf(planned), ...made] : made;
}

export function exportEntry(entry: Entry, mode: ExportMode, models: ModelFormat, name: string): Promise<boolean> {
  return saveZip(name, async (zip) => {
    await settleEdits();
    const { tree, entry: top } = await snapshotFor(entry);
    const { guessedRate } = useSettings.getState();
    const plan = planExport(top, mode);
    const { files, manifests, paths } = plan;
    const total = files.reduce((sum, planned) => sum + weightOf(planned), 0);
    const batches = inBatches(files, mode === 'originals' ? 16 * MB : 4 * MB, weightOf);
    const converters = newBulkPool(undefined, zip.signal, tree);

    const unpacking = converters.run((api) => api.unpackingProblems(plan.archives, mode === 'converted' ? files : []));
    unpacking.catch(() => undefined);
    for (const { path, problem } of files) if (problem) zip.report(path, problem);

    const prepare = async (batch: PlannedFile[]): Promise<() => ZipItem[]> => {
      if (mode === 'originals') return () => batch.map(copyOf);
      const conversions = await converters.run((api) =>
        api.convert(
          batch.map(({ file }) => file),
          { models, guessedRate },
        ),
      );
      // Names are claimed when the batch's turn comes, so that they do not depend on which worker was quicker.
      return () =>
        batch.flatMap((planned, index) => {
          for (const problem of conversions[index].problems) zip.report(planned.path, problem);
          return itemsOf(planned, conversions[index], paths);
        });
    };

    // Only a few batches are ahead of the writer, which bounds the memory.
    const ahead: Promise<() => ZipItem[]>[] = [];
    let [started, done] = [0, 0];
    for (const batch of batches) {
      while (ahead.length <= converters.size && started < batches.length) {
        const prepared = prepare(batches[started++]);
        prepared.catch(() => undefined);
        ahead.push(prepared);
      }
      await zip.add((await ahead.splice(0, 1)[0])());
      done += batch.reduce((sum, planned) => sum + weightOf(planned), 0);
      zip.progress(done, total);
    }
    for (const [path, problem] of await unpacking) zip.report(path, problem);
    await zip.add(manifests.map(({ path, text }) => textItem(path, text)));
  });
}
