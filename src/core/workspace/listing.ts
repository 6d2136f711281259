import type { FormatDescription } from '../assets/catalogue';
import { LARGE_ENTRY_SIZE } from '../assets/large-entry';
import { stemOf } from '../assets/names';
import type { CoreJobs } from '../jobs/core-jobs';
import { attachListing } from '../library/build-tree';
import { type Entry, type FileEntry, fileRef, filesUnder } from '../library/entry';
import { inBatches } from './batches';
import type { Job } from './job-queue';

export type RunJob = <Result>(job: Job<CoreJobs, Result>) => Promise<Result>;
export type OnProgress = (done: number, total: number) => void;

const ARCHIVES_A_JOB = 16;

/** A job lists its files at once, so one that is unpacked in memory first counts for more by its size. */
const weightOf = ({ size, address }: FileEntry): number =>
  address.steps.at(-1)?.kind === 'unpack' ? 1 + (ARCHIVES_A_JOB * size) / LARGE_ENTRY_SIZE : 1;

/** Whether a file may be an archive with a table, which is quick to read. */
export function hasTable({ kind, name, size }: Entry, formats: FormatDescription[]): boolean {
  if (kind !== 'unknown') return kind === 'archive';
  return formats.some(({ vagueNames }) => vagueNames && size >= vagueNames.smallestSize && vagueNames.names.test(name));
}

/** The same, but counting packed archives too, which must be read whole. */
export const isListable = (entry: Entry, formats: FormatDescription[]): boolean =>
  entry.kind === 'packed' || hasTable(entry, formats);

/** Reads the tables of these files. One that is no archive stays a file, and one that needs unpacking first stays untried. */
export async function listArchives(files: FileEntry[], run: RunJob, onProgress?: OnProgress): Promise<void> {
  let done = 0;
  await Promise.all(
    inBatches(files, ARCHIVES_A_JOB, weightOf).map(async (batch) => {
      const refs = batch.map(fileRef);
      const listings = await run((api) => api.list(refs));
      for (const [index, file] of batch.entries()) {
        // The file may have been edited, or listed by another job, meanwhile.
        if (file.revision !== refs[index].revision || file.children) continue;
        const listing = listings[index];
        if (listing === 'not unpacked') continue;
        if (listing) attachListing(file, listing);
        else file.unlistableRevision = file.revision;
      }
      done += batch.length;
      onProgress?.(done, files.length);
    }),
  );
}

const untriedUnder = (top: Entry): FileEntry[] =>
  filesUnder(top).filter((file) => !file.children && file.unlistableRevision !== file.revision);

/**
 * Call it after `top` has been listed without unpacking anything. It gives the archives that could not be listed so, if
 * they are all one disc. A small one among them is a CUE sheet that needs its large BINs, and each sheet is one disc.
 */
export function onlyWaitingDisc(top: Entry, formats: FormatDescription[]): FileEntry[] {
  const waiting = untriedUnder(top).filter((file) => hasTable(file, formats));
  const sheets = waiting.filter(({ kind, size }) => kind === 'archive' && size <= LARGE_ENTRY_SIZE);
  const discs = sheets.length > 0 ? sheets : waiting.filter(({ size }) => size > LARGE_ENTRY_SIZE);
  return new Set(discs.map(({ path }) => stemOf(path).toLowerCase())).size === 1 ? discs : [];
}

/** Lists the archives beneath `tops`, and those inside them. Returns whether there were any. */
export async function listBeneath(
  tops: Entry[],
  isWanted: typeof hasTable,
  run: RunJob,
  onProgress?: OnProgress,
): Promise<boolean> {
  const untried = tops.flatMap(untriedUnder);
  const formats = untried.some(({ kind }) => kind === 'unknown') ? await run((api) => api.formats()) : [];
  const files = untried.filter((file) => isWanted(file, formats));
  if (files.length === 0) return false;
  await listArchives(files, run, onProgress);
  const listed = files.filter(({ children }) => children);
  await listBeneath(listed, isWanted, run, onProgress);
  return true;
}
