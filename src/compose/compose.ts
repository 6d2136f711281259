import type { FileRef } from '../assets/address';
import type { Contents } from '../assets/asset';
import type { Loader } from './loader';
import { type Reach, withTextures } from './textures';

/** A file's contents, completed with what they need from other files. */
export async function compose(file: FileRef, loader: Loader, reach: Reach): Promise<Contents> {
  const contents = await loader.read(file);
  const assets = contents.assets.map(async (asset) =>
    asset.kind === 'scene' ? withTextures(asset, file, loader, reach) : asset,
  );
  return { ...contents, assets: await Promise.all(assets) };
}
