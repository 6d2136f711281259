import type { FileRef } from '../assets/address';
import type { Asset, Contents } from '../assets/asset';
import type { Loader } from './loader';
import { withPages } from './pictures';
import { completeScene } from './scene';
import type { Reach } from './textures';

function complete(asset: Asset, file: FileRef, loader: Loader, reach: Reach): Promise<Asset> {
  switch (asset.kind) {
    case 'scene':
      return completeScene(asset, file, [file], loader, reach);
    case 'font':
      return withPages(asset, file, loader);
    default:
      return Promise.resolve(asset);
  }
}

/** Adds a warning where the file's name promises another format than it holds. */
export function withNameChecked(contents: Contents, file: FileRef, { game, formats }: Loader): Contents {
  const problem = game.misnamedProblem(formats, file, contents);
  return !problem || problem === contents.failure
    ? contents
    : { ...contents, warnings: [problem, ...contents.warnings] };
}

/** A file's contents, completed with what they need from other files. */
export async function compose(file: FileRef, loader: Loader, reach: Reach): Promise<Contents> {
  const contents = withNameChecked(await loader.read(file), file, loader);
  const assets = await Promise.all(contents.assets.map((asset) => complete(asset, file, loader, reach)));
  return loader.game.complete({ ...contents, assets }, file, loader, reach);
}
