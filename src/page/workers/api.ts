import { transfer } from 'comlink';
import type { FileRef } from '../../core/assets/address';
import type { Contents } from '../../core/assets/asset';
import type { Level, Picture } from '../../core/assets/pictures';
import type { Clip } from '../../core/assets/sounds';
import { compose } from '../../core/compose/compose';
import type { Loader } from '../../core/compose/loader';
import { counterparts, locateTextures } from '../../core/compose/pictures';
import { type Reach, sceneTexture } from '../../core/compose/textures';
import type { ExportItem } from '../../core/exporters/export-plan';
import { encodePng } from '../../core/exporters/png';
import { drawUvLayout } from '../../core/exporters/uv-layout';
import { blobFiles } from '../../core/formats/binary/source';
import { alphaKind, fitWithin, toRgba } from '../../core/formats/codecs/pixels';
import { coreJobs } from '../../core/jobs/core-jobs';
import { handOver, JobHost } from '../../core/jobs/job-host';
import { playableSamples, waveformOf } from '../../core/jobs/sound-jobs';
import { ZipJob } from '../../core/jobs/zip-job';
import { mashed } from '../../games/mashed/game';
import { mashedJobs } from '../../games/mashed/jobs';
import { pictureThumbnail, sceneThumbnail, summarise } from './gallery-jobs';
import { movieJobs } from './movie-jobs';
import { type Channels, drawable, drawableTexture, showChannels, toBitmap } from './picture-jobs';
import { type Destination, openSink } from './sinks';

export interface Opened {
  contents: Contents;
  /** Names every file that went into `contents`. */
  signature: string;
}

const host = new JobHost(mashed, blobFiles);
const loader = (): Loader => host.loader();

/** A ZIP has its worker to itself. Behind a proxy's own channel, the browser would copy every transferred file. */
let zip: ZipJob;

/** Everything that the page can ask of a worker. */
export const api = {
  ...coreJobs(host),
  ...mashedJobs(host),
  ...movieJobs(loader),

  async open(file: FileRef, reach: Reach): Promise<Opened> {
    const job = loader();
    const contents = await compose(file, job, reach);
    const assets = contents.assets.map((asset) => (asset.kind === 'scene' ? drawable(asset) : asset));
    return { contents: { ...contents, assets }, signature: [...job.used].join() };
  },

  async paint(level: Level, channels: Channels) {
    const rgba = toRgba(level);
    const bitmap = await toBitmap(toRgba(showChannels(rgba, channels)));
    return transfer({ bitmap, rgba: rgba.data, alpha: alphaKind(rgba) }, [bitmap, rgba.data.buffer]);
  },
  thumbnail: fitWithin,
  counterparts: (file: FileRef, picture: Pick<Picture, 'name' | 'platform'>) => counterparts(file, picture, loader()),
  locateTextures: (file: FileRef, names: string[]) => locateTextures(file, names, loader()),
  summarise: (files: FileRef[], withAlpha: boolean) => summarise(files, withAlpha, loader()),
  pictureThumbnail: (file: FileRef, index: number, size: number) => pictureThumbnail(file, index, size, loader()),
  sceneThumbnail: (file: FileRef, size: number) => sceneThumbnail(file, size, loader()),
  png: (level: Level, channels?: Channels) => handOver(encodePng(channels ? showChannels(level, channels) : level)),

  async samples(file: FileRef, clip: Clip, start: number, count: number) {
    const channels = await playableSamples(await loader().source(file), clip, start, count);
    return transfer(
      channels,
      channels.map(({ buffer }) => buffer),
    );
  },
  waveform: async (file: FileRef, clip: Clip, columns: number) =>
    waveformOf(await loader().source(file), clip, columns),

  uvLayout: drawUvLayout,
  async texture(file: FileRef) {
    const picture = (await loader().asset(file, 'pictures'))?.pictures.at(0);
    return picture && drawableTexture(sceneTexture(picture, file.path));
  },

  async openZip(destination: Destination): Promise<void> {
    zip = new ZipJob(await openSink(destination));
  },
  addToZip: (items: ExportItem[]) => zip.add(items, host.loader('bulk')),
  finishZip: () => zip.finish(),
  discardZip: () => zip.discard(),
};

export type Api = typeof api;
