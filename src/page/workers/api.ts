import { transfer } from 'comlink';
import type { FileRef } from '../../core/assets/address';
import { arranged, type UpAxis } from '../../core/assets/arrangement';
import { assetOf } from '../../core/assets/asset';
import type { LargeEntry } from '../../core/assets/large-entry';
import type { LevelRef, RgbaLevel } from '../../core/assets/pictures';
import type { Scene } from '../../core/assets/scene';
import { compose } from '../../core/compose/compose';
import type { Reach } from '../../core/compose/textures';
import type { ExportItem } from '../../core/exporters/export-plan';
import { parcelsOf } from '../../core/exporters/parcels';
import type { Sink } from '../../core/exporters/sink';
import { coreJobs } from '../../core/jobs/core-jobs';
import type { JobHost } from '../../core/jobs/job-host';
import { type MovieRef, movieJobs } from '../../core/jobs/movie-jobs';
import {
  type Channels,
  type DescribedAsset,
  type DrawableScene,
  drawableScene,
  largestBuffersOf,
  type Opened,
} from '../../core/jobs/picture-jobs';
import { sendableJobs } from '../../core/jobs/sendable';
import { type KeepUnpacking, unpackInto } from '../../core/jobs/unpack-job';
import { ZipJob } from '../../core/jobs/zip-job';
import type { BumpMap } from '../../games/mashed/assets/bump-map';
import { type BumpDescription, bumpJobs, describeBump } from '../../games/mashed/bump-jobs';
import { mashedJobs } from '../../games/mashed/jobs';
import { isOutOfRoom, noRoomFor } from './no-room';
import { type Destination, openSink } from './sinks';

/** An asset as the page gets it. */
export type PageAsset = Exclude<DescribedAsset, BumpMap> | BumpDescription;

const toBitmap = ({ data, width, height }: RgbaLevel): Promise<ImageBitmap> =>
  createImageBitmap(new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height));

/** Gives the scene back if it cannot be drawn here: WebKit on Linux has WebGL in the page, but not in a worker. */
async function drawScene(scene: Scene, size: number): Promise<RgbaLevel | DrawableScene | undefined> {
  const { modelThumbnail } = await import('../drawing/model-thumbnail');
  const drawable = drawableScene(scene);
  try {
    return modelThumbnail(drawable, size);
  } catch {
    return drawable;
  }
}

/** Everything that the page can ask of a worker. The jobs that are written out here are those that need a browser. */
export function pageJobs(host: JobHost) {
  const core = coreJobs(host);
  const movies = movieJobs(host);
  /**
   * The ZIP that this worker writes. The page calls it through plain jobs, because the browser would copy every
   * transferred file if the ZIP were a Comlink proxy with a channel of its own.
   */
  let zip: ZipJob;

  return sendableJobs({
    ...core,
    ...movies,
    ...mashedJobs(host),
    ...bumpJobs(host),

    async open(file: FileRef, reach: Reach): Promise<Opened<PageAsset>> {
      const { contents, signature } = await core.describe(file, reach);
      const assets = contents.assets.map((asset) => (asset.kind === 'bump' ? describeBump(asset) : asset));
      const pixels = assets.flatMap((asset) => (asset.kind === 'scene' ? largestBuffersOf(asset) : []));
      return transfer({ contents: { ...contents, assets }, signature }, pixels);
    },

    async paint(level: LevelRef, channels: Channels) {
      const { shown, ...facts } = await core.pixels(level, channels);
      const bitmap = await toBitmap(shown);
      return transfer({ bitmap, ...facts }, [bitmap]);
    },
    async paintDetail(...request: Parameters<typeof core.detail>) {
      const bitmap = await toBitmap(await core.detail(...request));
      return transfer(bitmap, [bitmap]);
    },
    async paintFrame(movie: MovieRef, frame: number) {
      const { image, fault } = await movies.frameImage(movie, frame);
      const bitmap = await toBitmap(image);
      return transfer({ bitmap, fault }, [bitmap]);
    },
    drawScene,
    async sceneThumbnail(file: FileRef, size: number, up: UpAxis = 'Y') {
      const [contents] = await Promise.all([
        compose(file, host.loader(), 'near'),
        import('../drawing/model-thumbnail'),
      ]);
      const scene = assetOf(contents, 'scene');
      return scene && drawScene(arranged(scene, up), size);
    },

    async unpackToPrivateFile(name: string, entry: LargeEntry, keepUnpacking: KeepUnpacking) {
      const explain = (error: unknown): never => {
        throw isOutOfRoom(error) ? noRoomFor(entry.size) : error;
      };
      const sink = await openSink({ kind: 'private', name }).catch(explain);
      const write: Sink['write'] = (bytes, position) => sink.write(bytes, position).catch(explain);
      return unpackInto({ ...sink, write, close: () => sink.close().catch(explain) }, entry, host, keepUnpacking);
    },

    async openZip(destination: Destination): Promise<void> {
      zip = new ZipJob(await openSink(destination));
    },
    async addToZip(items: ExportItem[]) {
      const [problems, parcels] = [await zip.add(items, host.loader('bulk')), parcelsOf(items)];
      return transfer({ problems, parcels }, parcels);
    },
    finishZip: () => zip.finish(),
    discardZip: () => zip.discard(),
  });
}

export type Api = ReturnType<typeof pageJobs>;
