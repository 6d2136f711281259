import { transfer } from 'comlink';
import { cabinetFileOf, type FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { baseName, folderOf } from '../assets/names';
import type { Conversion, ConvertOptions } from '../exporters/convert';
import {
  type ExportItem,
  type ExportMode,
  type ExportPaths,
  type FileContent,
  type PlannedFile,
  planExport,
} from '../exporters/export-plan';
import { newParcel } from '../exporters/parcels';
import { inGroupedBatches } from './batches';
import { type ExportSession, textItem } from './export-session';
import type { Snapshot } from './snapshot';

export interface ExportOptions extends ConvertOptions {
  mode: ExportMode;
  /** The name of the export's top folder, if it is not to be that of what is exported. */
  topName?: string;
}

/** What one file of the tree adds to an export. */
export interface PreparedFile extends Conversion {
  /** Its copy, where that has been made already. Otherwise the output copies it from the tree. */
  copy?: FileContent;
}

/** Does the slow part of an export, a batch of files at a time and in any order. */
export interface Preparer {
  /** How many batches may be waiting for the output. It bounds the memory that they take. */
  mostWaiting: number;
  prepare(files: FileRef[]): Promise<PreparedFile[]>;
}

/** A file that goes into the export as it is. */
export const UNCONVERTED: Conversion = { outputs: [], isCopied: true, problems: [] };

const MB = 1 << 20;

/** Each file counts for more than its size, so that a batch of tiny files does not grow without end. */
const weightOf = ({ file }: PlannedFile): number => file.size + 0x4000;
const weightOfAll = (files: PlannedFile[]): number => files.reduce((sum, planned) => sum + weightOf(planned), 0);

/** The files of a folder mostly share their textures, which one worker then reads and encodes only once. */
function conversionBatches(files: PlannedFile[]): PlannedFile[][] {
  const folders = groupBy(files, ({ path }) => folderOf(path));
  return inGroupedBatches(folders.values(), { split: 8 * MB, join: 4 * MB }, weightOf);
}

/** The members of one archive in a cabinet stay together, so that only one worker unpacks it and tests its checksum. */
function copyingBatches(files: PlannedFile[]): PlannedFile[][] {
  const groups = groupBy(files, (planned) => cabinetFileOf(planned.file.address)?.step ?? planned);
  return inGroupedBatches(groups.values(), { join: 16 * MB }, weightOf);
}

/** The workers send back the bytes that they convert. */
const inMemory = (
  snapshot: Snapshot,
  { mode, ...options }: ExportOptions,
  { emptyParcels }: ExportSession,
): Preparer => ({
  mostWaiting: snapshot.concurrency + 1,
  async prepare(files) {
    if (mode !== 'converted') return files.map(() => UNCONVERTED);
    return snapshot.run((api) => {
      const parcel = emptyParcels && (emptyParcels.pop() ?? newParcel());
      return api.convert(files, options, parcel && transfer(parcel, [parcel]));
    });
  },
});

function itemsOf({ path, file }: PlannedFile, prepared: PreparedFile, paths: ExportPaths): ExportItem[] {
  const { outputs, isCopied, copy = { address: file.address } } = prepared;
  const claimBeside = (suffix: string): string => paths.claim(folderOf(path), baseName(path) + suffix);
  const folderSuffix = outputs.at(0)?.folderSuffix;
  const folder = folderSuffix ? claimBeside(folderSuffix) : path;
  const made = outputs.map((output) => ({
    path: output.place === 'inside' ? paths.claim(folder, output.name) : claimBeside(output.name),
    ...('bytes' in output ? { bytes: output.bytes } : { address: output.address }),
  }));
  return isCopied ? [{ path, ...copy }, ...made] : made;
}

/** Marks a promise that is awaited later, so that its failure is not reported as unhandled meanwhile. */
function awaitedLater<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => undefined);
  return promise;
}

/** Puts a part of the tree into an export, as it is stored or converted. */
export async function exportTree(
  snapshot: Snapshot,
  options: ExportOptions,
  session: ExportSession,
  preparer: Preparer = inMemory(snapshot, options, session),
): Promise<void> {
  const isConverted = options.mode === 'converted';
  const { files, archives, manifests, paths } = planExport(snapshot.entry, options.mode, options.topName);
  const batches = isConverted ? conversionBatches(files) : copyingBatches(files);
  const total = weightOfAll(files);

  const unpacking = awaitedLater(snapshot.run((api) => api.unpackingProblems(archives, isConverted ? files : [])));
  for (const { path, problem } of files) if (problem) session.report(path, problem);

  const waiting: Promise<PreparedFile[]>[] = [];
  let [started, done] = [0, 0];
  for (const batch of batches) {
    while (waiting.length < preparer.mostWaiting && started < batches.length)
      waiting.push(awaitedLater(preparer.prepare(batches[started++].map(({ file }) => file))));
    // Batches are taken in their order, so that the names do not depend on which worker was quicker.
    const prepared = await waiting.splice(0, 1)[0];
    for (const [index, { path }] of batch.entries())
      for (const problem of prepared[index].problems) session.report(path, problem);
    await session.add(batch.flatMap((planned, index) => itemsOf(planned, prepared[index], paths)));
    done += weightOfAll(batch);
    session.progress(done, total);
  }
  for (const [path, problem] of await unpacking) session.report(path, problem);
  await session.add(manifests.map(({ path, text }) => textItem(path, text)));
}
