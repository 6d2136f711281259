import { baseName, folderOf } from '../assets/names';
import type { Conversion, ConvertOptions } from '../exporters/convert';
import {
  type ExportItem,
  type ExportMode,
  type ExportPaths,
  type PlannedFile,
  planExport,
} from '../exporters/export-plan';
import { inBatches } from './batches';
import { type ExportSession, textItem } from './export-session';
import type { Snapshot } from './workspace';

export interface ExportOptions extends ConvertOptions {
  mode: ExportMode;
}

const MB = 1 << 20;
/** So that a batch of tiny files is not too many. */
const weightOf = ({ file }: PlannedFile): number => file.size + 0x4000;

const copyOf = ({ path, file }: PlannedFile): ExportItem => ({ path, address: file.address });

function itemsOf(planned: PlannedFile, { outputs, isCopied }: Conversion, paths: ExportPaths): ExportItem[] {
  const { path } = planned;
  const suffix = outputs.at(0)?.folderSuffix;
  const folder = suffix ? paths.claim(folderOf(path), baseName(path) + suffix) : path;
  const made = outputs.map(({ place, name, bytes }) => ({
    path: place === 'inside' ? paths.claim(folder, name) : paths.claim(folderOf(path), baseName(path) + name),
    bytes,
  }));
  return isCopied ? [copyOf(planned), ...made] : made;
}

/** Puts a part of the tree into an export, as it is stored or converted. */
export async function exportTree(
  snapshot: Snapshot,
  { mode, ...options }: ExportOptions,
  session: ExportSession,
): Promise<void> {
  const plan = planExport(snapshot.entry, mode);
  const { files, manifests, paths } = plan;
  const total = files.reduce((sum, planned) => sum + weightOf(planned), 0);
  const batches = inBatches(files, mode === 'originals' ? 16 * MB : 4 * MB, weightOf);

  const unpacking = snapshot.run((api) => api.unpackingProblems(plan.archives, mode === 'converted' ? files : []));
  unpacking.catch(() => undefined);
  for (const { path, problem } of files) if (problem) session.report(path, problem);

  const prepare = async (batch: PlannedFile[]): Promise<() => ExportItem[]> => {
    if (mode === 'originals') return () => batch.map(copyOf);
    const conversions = await snapshot.run((api) =>
      api.convert(
        batch.map(({ file }) => file),
        options,
      ),
    );
    // Names are claimed when the batch's turn comes, so that they do not depend on which worker was quicker.
    return () =>
      batch.flatMap((planned, index) => {
        for (const problem of conversions[index].problems) session.report(planned.path, problem);
        return itemsOf(planned, conversions[index], paths);
      });
  };

  // Only a few batches are ahead of the writer, which bounds the memory.
  const ahead: Promise<() => ExportItem[]>[] = [];
  let [started, done] = [0, 0];
  for (const batch of batches) {
    while (ahead.length <= snapshot.concurrency && started < batches.length) {
      const prepared = prepare(batches[started++]);
      prepared.catch(() => undefined);
      ahead.push(prepared);
    }
    await session.add((await ahead.splice(0, 1)[0])());
    done += batch.reduce((sum, planned) => sum + weightOf(planned), 0);
    session.progress(done, total);
  }
  for (const [path, problem] of await unpacking) session.report(path, problem);
  await session.add(manifests.map(({ path, text }) => textItem(path, text)));
}
