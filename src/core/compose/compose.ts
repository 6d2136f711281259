import { courseScene } from '../../games/mashed/course/course-scene';
import { CourseScript, isCourse } from '../../games/mashed/course/course-script';
import { isGamePath, misnamedProblem } from '../../games/mashed/formats/misnamed';
import type { FileRef } from '../assets/address';
import type { Archive } from '../assets/archive';
import { type Asset, assetOf, type Contents, problemsOf } from '../assets/asset';
import { describeProblem, toProblem } from '../assets/problem';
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
export function withNameChecked(contents: Contents, { name, path }: FileRef): Contents {
  const problem = misnamedProblem(name, contents, isGamePath(path));
  return !problem || problem === contents.failure
    ? contents
    : { ...contents, warnings: [problem, ...contents.warnings] };
}

/** A file's contents, completed with what they need from other files. */
export async function compose(file: FileRef, loader: Loader, reach: Reach): Promise<Contents> {
  const contents = withNameChecked(await loader.read(file), file);
  const pointsAt = assetOf(contents, 'archive')?.pointsAt;
  if (pointsAt) return withTrack(contents, file, pointsAt, loader);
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
