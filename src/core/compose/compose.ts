import type { FileRef } from '../assets/address';
import type { Archive } from '../assets/archive';
import { type Asset, assetOf, type Contents, problemsOf } from '../assets/asset';
import { describeProblem, toProblem } from '../assets/problem';
import { trackOf } from './listing';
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

/** A CUE sheet shows the files of its data track, so that track's problems are the sheet's too. */
async function withTrack(
  contents: Contents,
  sheet: FileRef,
  pointsAt: NonNullable<Archive['pointsAt']>,
  loader: Loader,
): Promise<Contents> {
  try {
    const track = await trackOf(sheet, pointsAt, loader);
    const own = await loader.readOnce(track, { only: ({ kind }) => kind === 'archive' });
    const problems = problemsOf(own).map((problem) => ({
      kind: problem.kind,
      message: `${track.name} – ${describeProblem(problem)}`,
    }));
    if (!own.failure && !assetOf(own, 'archive'))
      problems.push({ kind: 'damaged', message: `${track.name} holds no file system that is known.` });
    return { ...contents, warnings: [...contents.warnings, ...problems] };
  } catch (error) {
    return { ...contents, failure: toProblem(error) };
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
  const pointsAt = assetOf(contents, 'archive')?.pointsAt;
  if (pointsAt) return withTrack(contents, file, pointsAt, loader);
  const assets = await Promise.all(contents.assets.map((asset) => complete(asset, file, loader, reach)));
  return loader.game.complete({ ...contents, assets }, file, loader, reach);
}
