import type { FileRef } from '../../core/assets/address';
import { assetOf } from '../../core/assets/asset';
import type { LevelRef } from '../../core/assets/pictures';
import { describeProblem } from '../../core/assets/problem';
import type { Cell } from '../../core/assets/tables';
import { blobSource } from '../../core/formats/binary/source';
import { putTextures, type TextureEdit } from '../../core/formats/renderware/textures/pc-dictionary-edit';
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

  putTextures: async (file: FileRef, edits: TextureEdit[]) => putTextures(await host.loader().bytes(file), edits),
  changeText,

  async offerTexture(file: File, old: LevelRef | undefined, keepsAlpha: boolean) {
    const contents = await host.loader().readSource(file.name, blobSource(file));
    const picture = assetOf(contents, 'pictures');
    if (!picture || picture.isDictionary)
      throw new Error(
        contents.failure ? describeProblem(contents.failure) : 'It is not a PNG, JPEG, TGA, BMP or DDS picture.',
      );
    return (await import('../../core/importers/new-texture')).offerTexture(
      picture.pictures[0].levels[0],
      old && (await host.loader().asset(old.file, 'pictures'))?.pictures.at(old.picture),
      keepsAlpha,
    );
  },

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

export type MashedJobs = ReturnType<typeof mashedJobs>;
