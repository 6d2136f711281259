import type { FileRef } from '../../core/assets/address';
import { assetOf, type Contents } from '../../core/assets/asset';
import { compareNames, folderOf } from '../../core/assets/names';
import type { Loader } from '../../core/compose/loader';
import type { Reach } from '../../core/compose/textures';
import type { BumpMap } from './assets/bump-map';
import { isCar } from './assets/car';
import { findCarFiles } from './cars/car-files';
import { withFunctionsChecked } from './scripts/function-check';
import { withFunctionTable } from './scripts/function-table';
import { CourseScript, isCourseScript } from './track/course-script';
import { trackScene } from './track/track-scene';

const MOST_FRAMES = 32;

/** 0.BUM, 1.BUM and so on are the frames of one animation. */
async function withSiblingFrames(bump: BumpMap, file: FileRef, loader: Loader): Promise<BumpMap> {
  const found = await loader.lookup.search(file.path, /(^|\/)\d+\.bum$/i, { isLocal: true, most: MOST_FRAMES });
  const siblings = found.filter(({ path }) => path !== file.path && folderOf(path) === folderOf(file.path));
  const others = await Promise.all(siblings.map((sibling) => loader.asset(sibling, 'bump')));
  return {
    ...bump,
    frames: [bump, ...others].flatMap((asset) => asset?.frames ?? []).sort((a, b) => compareNames(a.name, b.name)),
  };
}

/**
 * Adds what other files contribute: a course script's track, a car's paints and dirt, the other frames of a bump
 * map, and what scripts and an executable say of each other.
 */
export async function complete(read: Contents, file: FileRef, loader: Loader, reach: Reach): Promise<Contents> {
  const program = assetOf(read, 'executable');
  if (program) return { ...read, assets: [await withFunctionTable(program, file, loader)] };
  const contents = await withFunctionsChecked(read, file, loader);
  const calls = assetOf(contents, 'script')?.calls;
  if (calls && isCourseScript(file, calls)) {
    const script = await CourseScript.open(file, loader);
    const assets = [...(await trackScene(script, reach)), ...contents.assets];
    const warnings = [...contents.warnings, ...script.warnings].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    return { ...contents, assets, warnings };
  }
  const assets = await Promise.all(
    contents.assets.map(async (asset) => (asset.kind === 'bump' ? withSiblingFrames(asset, file, loader) : asset)),
  );
  const placements = assetOf(contents, 'scene')?.placements ?? [];
  if (placements.length === 1 && isCar(placements[0].model)) assets.push(await findCarFiles(file, loader));
  return { ...contents, assets };
}
