import type { FileRef } from '../../core/assets/address';
import type { Cell } from '../../core/assets/tables';
import { changeText } from '../../core/importers/text-edit';
import type { JobHost } from '../../core/jobs/job-host';
import { bytesIn } from '../../core/mods/hash';
import { type PackPlan, planPack, readManifest } from './editing/pack-folder';
import { writePiz } from './formats/piz';
import { filesOfTrack, tracksPlacing } from './track/links';
import { gatesFor, trackData } from './track/track-data';

/** What a worker can do that only Mashed needs. */
export const mashedJobs = (host: JobHost) => ({
  buildSample: async () => (await import('./sample/sample')).buildSample(),
  trackData: (file: FileRef) => trackData(file, host.loader()),
  gatesFor: (file: FileRef) => gatesFor(file, host.loader()),
  tracksPlacing: (file: FileRef) => tracksPlacing(file, host.loader()),
  filesOfTrack: (file: FileRef) => filesOfTrack(file, host.loader()),

  changeText,

  readStringsCsv: async (csv: Blob, fileName: string, current: Cell[], column?: number) =>
    (await import('../../core/importers/strings-csv')).readStringsCsv(await bytesIn(csv), fileName, current, column),

  planPack: async (folderName: string, paths: string[], manifest?: FileRef) =>
    planPack(folderName, paths, manifest && readManifest(await host.loader().bytes(manifest))),

  /** `files` are in the order of the plan's entries. */
  async pack({ entries, header }: PackPlan, files: FileRef[]) {
    const job = host.loader();
    return writePiz(
      await Promise.all(entries.map(async (entry, index) => ({ ...entry, bytes: await job.bytes(files[index]) }))),
      header,
    );
  },
});
