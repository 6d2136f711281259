import type { Bytes, FileRef } from '../assets/address';
import { type Asset, assetOf, type Contents } from '../assets/asset';
import {
  type AlphaKind,
  type Area,
  describePicture,
  type Level,
  type LevelRef,
  levelByRows,
  nearestLevel,
  type Picture,
  type Pictures,
  type Platform,
  type RgbaLevel,
  type RowReader,
} from '../assets/pictures';
import { describeProblem } from '../assets/problem';
import type { Scene, SceneTexture } from '../assets/scene';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import { counterparts, locateTextures } from '../compose/pictures';
import { type Reach, sceneTexture } from '../compose/textures';
import { encodePng } from '../exporters/png';
import { drawUvLayout } from '../exporters/uv-layout';
import { alphaKind, bandOf, cropOf, fitWithin, toRgba } from '../formats/codecs/pixels';
import { handOver, inTurn, type JobHost } from './job-host';

/** Which of a picture's channels are shown. */
export interface Channels {
  red: boolean;
  green: boolean;
  blue: boolean;
  alpha: boolean;
}

/** A single channel is shown as grey. Turning alpha off reveals the colour under transparent pixels. */
function showChannels(level: Level, channels: Channels): Level {
  const kept = [channels.red, channels.green, channels.blue, channels.alpha];
  if (kept.every(Boolean)) return level;
  const onlyChannel = kept.indexOf(true) === kept.lastIndexOf(true) ? kept.indexOf(true) : -1;
  const [redAt, greenAt, blueAt] = onlyChannel < 0 ? [0, 1, 2] : [onlyChannel, onlyChannel, onlyChannel];
  const [redMask, greenMask, blueMask] = kept.map((isKept) => (isKept || onlyChannel >= 0 ? 255 : 0));
  const leastAlpha = onlyChannel < 0 && channels.alpha ? 0 : 255;
  function filter(rgba: Uint8Array): Bytes {
    const shown = new Uint8Array(rgba.length);
    for (let at = 0; at < rgba.length; at += 4) {
      shown[at] = rgba[at + redAt] & redMask;
      shown[at + 1] = rgba[at + greenAt] & greenMask;
      shown[at + 2] = rgba[at + blueAt] & blueMask;
      shown[at + 3] = rgba[at + 3] | leastAlpha;
    }
    return shown;
  }
  const { width, height } = level;
  const readRows: RowReader = (top, count) => bandOf(level, top, count).data;
  return level.encoding === 'indexed'
    ? levelByRows({ encoding: 'indexed', width, height, palette: filter(level.palette) }, readRows)
    : levelByRows({ encoding: 'rgba', width, height }, (top, count) => filter(readRows(top, count)));
}

/** A texture with its levels as RGBA, which is how the GPU takes them. */
export type DrawableTexture = Omit<SceneTexture, 'picture'> & { picture: Picture<RgbaLevel> };
export type DrawableScene = Omit<Scene, 'textures'> & { textures: Map<string, DrawableTexture> };

/** An RGBA level's bytes belong to the cache, so they are copied before they are handed over. */
const ownRgba = (level: Level): RgbaLevel =>
  toRgba(level.encoding === 'rgba' ? { ...level, data: level.data.slice() } : level);

function drawableTexture({ picture, ...rest }: SceneTexture): DrawableTexture {
  const [top] = picture.levels;
  const { width, height } = top;
  return {
    ...rest,
    picture: { ...picture, levels: picture.levels.map(ownRgba), paletteRows: undefined },
    // A view would take the whole of its file along to the other thread.
    paletted:
      top.encoding === 'indexed'
        ? { encoding: 'indexed', width, height, data: top.data.slice(), palette: top.palette.slice() }
        : undefined,
  };
}

/** The bulk of a scene's pixels, which can be moved to another thread instead of being copied. */
export const largestBuffersOf = ({ textures }: DrawableScene): ArrayBuffer[] =>
  [...textures.values()].flatMap(({ picture, paletted }) =>
    [...picture.levels.slice(0, 2), ...(paletted ? [paletted] : [])].map(({ data }) => data.buffer),
  );

export const drawableScene = (scene: Scene): DrawableScene => ({
  ...scene,
  textures: new Map(Array.from(scene.textures, ([name, texture]) => [name, drawableTexture(texture)])),
});

/** An asset as it leaves a worker. Pictures are only described; a scene brings the pixels of the textures that it uses. */
export type DescribedAsset = Exclude<Asset, Pictures | Scene> | Pictures<LevelRef> | DrawableScene;

function describeAsset(asset: Asset, file: FileRef): DescribedAsset {
  if (asset.kind === 'scene') return drawableScene(asset);
  if (asset.kind !== 'pictures') return asset;
  return { ...asset, pictures: asset.pictures.map((picture, index) => describePicture(picture, file, index)) };
}

export interface Opened<Held = DescribedAsset> {
  contents: Contents<Held>;
  /** The revisions of all the files that went into `contents`. While it stays the same, so do the contents. */
  signature: string;
}

/** A level with more pixels than a square of this side is sent shrunk to fit one. `detail` gives the part that is zoomed into. */
const OVERVIEW_SIDE = 2048;

/** What is needed to show a level. */
export interface LevelPixels {
  /** The level with only the chosen channels. It is smaller than the level if that is huge. */
  shown: RgbaLevel;
  alpha: AlphaKind;
  palette?: Bytes;
}

/** One pixel as it is stored, whichever channels are shown. */
export interface Pixel {
  rgba: Bytes;
  index?: number;
}

export interface PictureSummary {
  name: string;
  platform: Platform;
  width: number;
  height: number;
  alpha?: AlphaKind;
}

/** Lists a file's pictures. Their pixels are unpacked only if `withAlpha` asks for their kind of alpha. */
async function summarise(file: FileRef, withAlpha: boolean, loader: Loader): Promise<PictureSummary[]> {
  const contents = await (loader.formats.kindByName(file.name) === 'picture'
    ? loader.read(file)
    : loader.readOnce(file, { only: ({ kind }) => kind === 'picture' }));
  return (assetOf(contents, 'pictures')?.pictures ?? []).map(({ name, platform, levels: [top] }) => ({
    name,
    platform,
    width: top.width,
    height: top.height,
    alpha: withAlpha ? alphaKind(top) : undefined,
  }));
}

/** The jobs that describe a file's contents, and those that give a picture's pixels once they are wanted. */
export function pictureJobs(host: JobHost) {
  /** The file that was used last. A dictionary that is too large for the cache would otherwise be read for each picture. */
  let last: { revision: number; contents: Contents } | undefined;

  async function contentsOf(file: FileRef): Promise<Contents> {
    if (last?.revision === file.revision) return last.contents;
    return remember(file, await host.loader().read(file));
  }

  function remember({ revision }: FileRef, contents: Contents): Contents {
    if (assetOf(contents, 'pictures')) last = { revision, contents };
    return contents;
  }

  async function levelOf(wanted: LevelRef | Level): Promise<Level> {
    if ('data' in wanted) return wanted;
    const { file, level } = wanted;
    const contents = await contentsOf(file);
    const picture = assetOf(contents, 'pictures')?.pictures.at(wanted.picture);
    const found =
      typeof level === 'number' ? picture?.levels.at(level) : picture?.paletteRows?.at(level.paletteRow)?.[level.shows];
    if (found) return found;
    throw new Error(contents.failure ? describeProblem(contents.failure) : `${file.name} has no such picture.`);
  }

  return {
    async describe(file: FileRef, reach: Reach): Promise<Opened> {
      const loader = host.loader();
      const contents = remember(file, await compose(file, loader, reach));
      const assets = contents.assets.map((asset) => describeAsset(asset, file));
      return { contents: { ...contents, assets }, signature: [...loader.used].join() };
    },

    async pixels(wanted: LevelRef, channels: Channels): Promise<LevelPixels> {
      const level = await levelOf(wanted);
      const filtered = showChannels(level, channels);
      const shown =
        level.width * level.height > OVERVIEW_SIDE ** 2 ? fitWithin(filtered, OVERVIEW_SIDE) : toRgba(filtered);
      return { shown, alpha: alphaKind(level), palette: level.encoding === 'indexed' ? level.palette : undefined };
    },
    /** A part of a level, shrunk if it has more than `size` pixels a side. */
    detail: async (wanted: LevelRef, channels: Channels, area: Area, size: number): Promise<RgbaLevel> =>
      fitWithin(showChannels(cropOf(await levelOf(wanted), area), channels), size),
    async pixelAt(wanted: LevelRef, left: number, top: number): Promise<Pixel> {
      const pixel = cropOf(await levelOf(wanted), { left, top, width: 1, height: 1 });
      return { rgba: toRgba(pixel).data, index: pixel.encoding === 'indexed' ? pixel.data[0] : undefined };
    },
    thumbnail: async (level: LevelRef | Level, size: number) => fitWithin(await levelOf(level), size),
    async png(wanted: LevelRef | Level, channels?: Channels): Promise<Bytes> {
      const level = await levelOf(wanted);
      return handOver(encodePng(channels ? showChannels(level, channels) : level));
    },

    /** For a file that has not been opened, such as one in the gallery. */
    async pictureThumbnail(file: FileRef, index: number, size: number): Promise<RgbaLevel | undefined> {
      const picture = assetOf(await contentsOf(file), 'pictures')?.pictures.at(index);
      return picture && fitWithin(nearestLevel(picture, size), size);
    },
    summarise: (files: FileRef[], withAlpha: boolean) =>
      inTurn(files, host.loader(), (file, loader) => summarise(file, withAlpha, loader)),

    /** A file's first picture, ready to be put into a scene. */
    async texture(file: FileRef): Promise<DrawableTexture | undefined> {
      const picture = (await host.loader().asset(file, 'pictures'))?.pictures.at(0);
      return picture && drawableTexture(sceneTexture(picture, file.path));
    },
    counterparts: (file: FileRef, picture: Pick<Picture, 'name' | 'platform'>) =>
      counterparts(file, picture, host.loader()),
    locateTextures: (file: FileRef, names: string[]) => locateTextures(file, names, host.loader()),
    uvLayout: drawUvLayout,
  };
}
