import type { FileRef } from '../assets/address';
import { type Asset, assetOf, type Contents } from '../assets/asset';
import { toProblem } from '../assets/problem';
import { courseScene } from './course/course-scene';
import { CourseScript, isCourse } from './course/course-script';
import { trackOf } from './listing';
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
  const pointsAt = assetOf(contents, 'archive')?.pointsAt;
  if (pointsAt)
    return trackOf(file, pointsAt, loader).then(
      () => contents,
      (error: unknown) => ({ ...contents, failure: toProblem(error) }),
    );
  const calls = assetOf(contents, 'script')?.calls;
  if (calls && isCourse(file, calls)) {
    const script = await CourseScript.open(file, loader);
    const assets = [await courseScene(script, reach), ...contents.assets];
    return {
      ...contents,
      assets,
      warnings: [...contents.warnings, ...script.warnings].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    };
  }
  return {
    ...contents,
    assets: await Promise.all(contents.assets.map((asset) => complete(asset, file, loader, reach))),
  };
}
