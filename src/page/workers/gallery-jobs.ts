import type { FileRef } from '../../core/assets/address';
import { assetOf } from '../../core/assets/asset';
import { type AlphaKind, nearestLevel, type Platform, type RgbaLevel } from '../../core/assets/pictures';
import { compose } from '../../core/compose/compose';
import type { Loader } from '../../core/compose/loader';
import { alphaKind, fitWithin } from '../../core/formats/codecs/pixels';
import { drawable } from './picture-jobs';

export interface PictureSummary {
  name: string;
  platform: Platform;
  width: number;
  height: number;
  alpha?: AlphaKind;
}

/** The pictures of each file. Pixels are unpacked only if `withAlpha`. */
export async function summarise(files: FileRef[], withAlpha: boolean, loader: Loader): Promise<PictureSummary[][]> {
  const summaries: PictureSummary[][] = [];
  for (const file of files) {
    const contents = await (loader.formats.kindByName(file.name) === 'picture'
      ? loader.read(file)
      : loader.readOnce(file, { only: ({ kind }) => kind === 'picture' }));
    const pictures = assetOf(contents, 'pictures')?.pictures ?? [];
    summaries.push(
      pictures.map(({ name, platform, levels: [top] }) => ({
        name,
        platform,
        width: top.width,
        height: top.height,
        alpha: withAlpha ? alphaKind(top) : undefined,
      })),
    );
  }
  return summaries;
}

export async function pictureThumbnail(
  file: FileRef,
  index: number,
  size: number,
  loader: Loader,
): Promise<RgbaLevel | undefined> {
  const picture = (await loader.asset(file, 'pictures'))?.pictures.at(index);
  return picture && fitWithin(nearestLevel(picture, size), size);
}

export async function sceneThumbnail(file: FileRef, size: number, loader: Loader): Promise<RgbaLevel | undefined> {
  const [{ modelThumbnail }, contents] = await Promise.all([
    import('../drawing/model-thumbnail'),
    compose(file, loader, 'near'),
  ]);
  const scene = assetOf(contents, 'scene');
  return scene && modelThumbnail(drawable(scene), size);
}
