import type { CoreJobs } from '../jobs/core-jobs';
import { attachListing } from '../library/build-tree';
import { type Entry, type FileEntry, fileRef, filesUnder } from '../library/entry';
import { inBatches } from './batches';
import type { Job } from './job-queue';

export type RunJob = <Result>(job: Job<CoreJobs, Result>) => Promise<Result>;
export type OnProgress = (done: number, total: number) => void;

const ARCHIVES_A_JOB = 16;
const SMALLEST_DISC = 17 * 2048;

/** Whether a file may have a table, which is quick to read. A disc image's name often says nothing. */
export const hasTable = ({ kind, name, size }: Entry): boolean =>
  kind === 'archive' || (kind === 'unknown' && size >= SMALLEST_DISC && /\.(bin|img)$/i.test(name));

/** Packed archives too, which must be read whole. */
export const isListable = (entry: Entry): boolean => entry.kind === 'packed' || hasTable(entry);

/** Reads the tables of these files. One that turns out not to be an archive stays a file. */
export async function listArchives(files: FileEntry[], run: RunJob, onProgress?: OnProgress): Promise<void> {
  let done = 0;
  await Promise.all(
    inBatches(files, ARCHIVES_A_JOB).map(async (batch) => {
      const refs = batch.map(fileRef);
      const listings = await run((api) => api.list(refs));
      for (const [index, file] of batch.entries()) {
        // The file may have been edited, or listed by another job, meanwhile.
        if (file.revision !== refs[index].revision || file.children) continue;
        const listing = listings[index];
        if (listing) attachListing(file, listing);
        else file.unlistableRevision = file.revision;
      }
      done += batch.length;
      onProgress?.(done, files.length);
    }),
  );
}

/** Lists the archives beneath `tops`, and those inside them. Gives whether there were any. */
export async function listBeneath(
  tops: Entry[],
  isWanted: (entry: Entry) => boolean,
  run: RunJob,
  onProgress?: OnProgress,
): Promise<boolean> {
  const files = tops
    .flatMap(filesUnder)
    .filter((file) => isWanted(file) && !file.children && file.unlistableRevision !== file.revision);
  if (files.length === 0) return false;
  await listArchives(files, run, onProgress);
  const listed = files.filter(({ children }) => children);
  await listBeneath(listed, isWanted, run, onProgress);
  return true;
}
