import type { FileRef } from '../assets/address';
import type { Asset, Contents } from '../assets/asset';
import type { Loader } from './loader';
import { withPages, withSiblingFrames } from './pictures';
import { completeScene } from './scene';
import type { Reach } from './textures';

function complete(asset: Asset, file: FileRef, loader: Loader, reach: Reach): Promise<Asset> {
  switch (asset.kind) {
    case 'scene':
      return completeScene(asset, file, [file], loader, reach);
    case 'font':
      return withPages(asset, file, loader);
    case 'bump':
      return withSiblingFrames(asset, file, loader);
    default:
      return Promise.resolve(asset);
  }
}

/** A file's contents, completed with what they need from other files. */
export async function compose(file: FileRef, loader: Loader, reach: Reach): Promise<Contents> {
  const contents = await loader.read(file);
  return {
    ...contents,
    assets: await Promise.all(contents.assets.map((asset) => complete(asset, file, loader, reach))),
  };
}
