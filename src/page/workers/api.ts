import { transfer } from 'comlink';
import type { Bytes, FileRef } from '../../core/assets/address';
import type { Contents } from '../../core/assets/asset';
import type { Level, Picture } from '../../core/assets/pictures';
import type { Scene } from '../../core/assets/scene';
import type { Clip } from '../../core/assets/sounds';
import { compose } from '../../core/compose/compose';
import { listArchive } from '../../core/compose/listing';
import { Loader } from '../../core/compose/loader';
import { counterparts, locateTextures } from '../../core/compose/pictures';
import { type Reach, sceneTexture } from '../../core/compose/textures';
import { type Conversion, type ConvertOptions, clipToWav, convert, sceneToGlb } from '../../core/exporters/convert';
import { encodeObj } from '../../core/exporters/obj';
import { encodePng } from '../../core/exporters/png';
import { clipboardText, encodeCsv, encodeJson } from '../../core/exporters/tables';
import { drawUvLayout } from '../../core/exporters/uv-layout';
import { ZipChecksums } from '../../core/formats/archives/zip-checksums';
import { alphaKind, fitWithin, toRgba } from '../../core/formats/codecs/pixels';
import { kindByName } from '../../core/formats/registry';
import { inspectJobs } from '../../core/jobs/inspect-jobs';
import { playableSamples, waveformOf } from '../../core/jobs/sound-jobs';
import { type ZipItem, ZipJob } from '../../core/jobs/zip-job';
import type { Lookup } from '../../core/library/lookup';
import { courseData, gatesFor } from '../../games/mashed/course/course-data';
import { editJobs } from '../../games/mashed/jobs';
import { pictureThumbnail, sceneThumbnail, summarise } from './gallery-jobs';
import { movieJobs } from './movie-jobs';
import { type Channels, drawable, drawableTexture, showChannels, toBitmap } from './picture-jobs';
import { type Destination, openSink } from './sinks';

export interface Opened {
  contents: Contents;
  /** Names every file that went into `contents`. */
  signature: string;
}

let lookup: Lookup;
const loader = (): Loader => new Loader(lookup);
const bulkLoader = (): Loader => new Loader(lookup, true);

/** For bytes that the worker made for this call and does not keep. */
const handOver = (bytes: Bytes): Bytes => transfer(bytes, [bytes.buffer]);

/** A ZIP has its worker to itself. Behind a proxy's own channel, the browser would copy every transferred file. */
let zip: ZipJob;

/** Everything that the page can ask of a worker. */
export const api = {
  connect(pageLookup: Lookup) {
    lookup = pageLookup;
  },

  kindsOf: (names: string[]) => names.map(kindByName),
  list: (files: FileRef[]) => Promise.all(files.map((file) => listArchive(file, loader()))),
  buildSample: async () => (await import('../../games/mashed/sample/sample')).buildSample(),

  async open(file: FileRef, reach: Reach): Promise<Opened> {
    const job = loader();
    const contents = await compose(file, job, reach);
    const assets = contents.assets.map((asset) => (asset.kind === 'scene' ? drawable(asset) : asset));
    return { contents: { ...contents, assets }, signature: [...job.used].join() };
  },

  readRange: async (file: FileRef, offset: number, size: number) =>
    (await (await loader().source(file)).read(offset, size)).slice(),

  checksumProblem: (file: FileRef) => new ZipChecksums().verify(file.address, loader()),
  exactBytes: (file: FileRef) => loader().blob(file),
  ...editJobs(loader),
  ...inspectJobs(loader, bulkLoader),
  ...movieJobs(loader),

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
  wav: async (file: FileRef, clip: Clip) => handOver(await clipToWav(file, clip, loader())),

  glb: async (scene: Scene) => handOver(await sceneToGlb(scene, false)),
  courseData: (file: FileRef) => courseData(file, loader()),
  gatesFor: (file: FileRef) => gatesFor(file, loader()),
  obj: encodeObj,
  uvLayout: drawUvLayout,
  async texture(file: FileRef) {
    const picture = (await loader().asset(file, 'pictures'))?.pictures.at(0);
    return picture && drawableTexture(sceneTexture(picture, file.path));
  },

  csv: encodeCsv,
  json: encodeJson,
  clipboardText,

  async convert(files: FileRef[], options: ConvertOptions): Promise<Conversion[]> {
    const job = bulkLoader();
    const conversions: Conversion[] = [];
    for (const file of files) conversions.push(await convert(file, job, options));
    return transfer(
      conversions,
      conversions.flatMap(({ outputs }) => outputs.map(({ bytes }) => bytes.buffer)),
    );
  },

  async openZip(destination: Destination): Promise<void> {
    zip = new ZipJob(await openSink(destination));
  },
  addToZip: (items: ZipItem[]) => zip.add(items, bulkLoader()),
  finishZip: () => zip.finish(),
  discardZip: () => zip.discard(),
};

export type Api = typeof api;
