import { lstatSync, realpathSync } from 'node:fs';
import { Loader, ReadingContext } from '../core/compose/loader';
import type { ExportItem } from '../core/exporters/export-plan';
import { parcelsOf } from '../core/exporters/parcels';
import { gathering } from '../core/exporters/sink';
import { ZipJob } from '../core/jobs/zip-job';
import { type Entry, filesUnder } from '../core/library/entry';
import { type ExportReport, type ExportSession, runExport } from '../core/workspace/export-session';
import { type ExportOptions, exportTree, type Preparer } from '../core/workspace/export-tree';
import type { OnProgress } from '../core/workspace/listing';
import { mashed } from '../games/mashed/game';
import { diskFiles } from './disk-files';
import type { DiskWorkspace } from './disk-workspace';
import type { Skipped } from './errors';
import { fileSink } from './file-sink';
import { FolderOutput } from './folder-output';

/** Where an export goes, and how it is followed and stopped. */
export interface Destination {
  /** A name that ends in `.zip` gives a ZIP, and any other a folder. */
  path: string;
  overwrites: boolean;
  signal: AbortSignal;
  onProgress?: OnProgress;
}

export interface ExportResult {
  /** The paths of the files that were written, within the ZIP or the folder. */
  written: string[];
  report: ExportReport;
  /** The files that were in the folder already, and were left as they were. */
  existing: string[];
  /** The files that could not be put in the folder for another reason. */
  skipped: Skipped[];
}

/** Gives a test that throws for a file on disk that these entries are read from, which must never be replaced. */
function sourceGuard(entries: Entry[]): (path: string) => void {
  let sources: Set<string> | undefined;
  return (path) => {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return;
    const paths = () =>
      entries.flatMap(filesUnder).flatMap(({ address: { origin } }) => ('path' in origin ? origin.path : []));
    sources ??= new Set(Array.from(new Set(paths()), (source) => realpathSync.native(source)));
    if (sources.has(realpathSync.native(path))) throw new Error('it is one of the files that are being read');
  };
}

/** Writes the ZIP that `fill` fills from `sources`, whole or not at all. */
export async function writeZip(
  workspace: DiskWorkspace,
  sources: Entry[],
  { path, overwrites, signal, onProgress }: Destination,
  fill: (session: ExportSession) => Promise<void>,
): Promise<ExportResult> {
  sourceGuard(sources)(path);
  const zip = new ZipJob(gathering(await fileSink(path, overwrites)));
  const loader = new Loader(new ReadingContext(mashed, diskFiles), workspace.lookup());
  const emptyParcels: ArrayBuffer[] = [];
  const add = (items: ExportItem[]) => zip.add(items, loader).finally(() => emptyParcels.push(...parcelsOf(items)));
  try {
    const report = await runExport({ add, emptyParcels }, fill, signal, onProgress);
    signal.throwIfAborted();
    await zip.finish();
    return { written: zip.paths, report, existing: [], skipped: [] };
  } catch (error) {
    await zip.discard();
    throw error;
  }
}

/** Exports everything beneath `entry`, laid out as the page's export is. A folder export stops the workspace. */
export async function exportToDisk(
  workspace: DiskWorkspace,
  entry: Entry,
  options: ExportOptions,
  destination: Destination,
): Promise<ExportResult> {
  const { path, overwrites, signal, onProgress } = destination;
  const isZip = /\.zip$/i.test(path);
  const copying = isZip ? 'copy into a ZIP' : 'copy';
  const snapshot = await workspace.snapshotFor(options.mode === 'converted' ? 'decode' : copying, entry, signal);
  if (isZip) return writeZip(workspace, [entry], destination, (session) => exportTree(snapshot, options, session));

  const output = new FolderOutput(path, overwrites, sourceGuard([entry]));
  const onDisk: Preparer = {
    // A waiting batch takes no memory here, so a slow one need not hold up the workers.
    mostWaiting: Number.POSITIVE_INFINITY,
    prepare: (files) => snapshot.run((api) => api.stage(files, options, output.stagingFolder)),
  };
  try {
    const report = await runExport(
      output,
      (session) => exportTree(snapshot, options, session, onDisk),
      signal,
      onProgress,
    );
    output.removeEarlierReport();
    return { written: output.written, report, existing: output.existing, skipped: output.skipped };
  } finally {
    await workspace.stop();
    output.close();
  }
}
