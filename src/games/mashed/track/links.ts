import type { FileRef } from '../../../core/assets/address';
import { escapePattern, sameName, stemOf } from '../../../core/assets/names';
import type { Loader } from '../../../core/compose/loader';
import { filesNamedBy, HELICOPTER_FUNCTIONS, HELICOPTER_SCRIPT } from '../assets/script';
import { COURSE_SCRIPT, CourseScript } from './course-script';
import { dataFileOf } from './track-data';

async function placesModel(script: FileRef, model: FileRef, loader: Loader): Promise<boolean> {
  const [helicopterScript] = await loader.lookup.find(script.path, [HELICOPTER_SCRIPT]);
  const [calls, helicopterCalls] = await Promise.all(
    [script, helicopterScript].map(async (file) => (await loader.asset(file, 'script'))?.calls ?? []),
  );
  const isFlown = [...calls, ...helicopterCalls].some(
    ({ name, values }) => HELICOPTER_FUNCTIONS.includes(name) && sameName(String(values[0]), stemOf(model.name)),
  );
  const names = calls.flatMap(filesNamedBy).filter((name) => name.toLowerCase().endsWith(model.name.toLowerCase()));
  return isFlown || (await loader.lookup.find(script.path, names)).some((found) => found?.path === model.path);
}

/** The paths of the course scripts that name this file, or that fly it as a helicopter. */
export async function tracksPlacing(model: FileRef, loader: Loader): Promise<string[]> {
  const paths: string[] = [];
  for (const script of await loader.lookup.search(model.path, COURSE_SCRIPT))
    if (await placesModel(script, model, loader)) paths.push(script.path);
  return paths;
}

/** The paths of a track's files outside its archive: its AI and LED files, and its sound bank. */
export async function filesOfTrack(file: FileRef, loader: Loader): Promise<string[]> {
  const script = await CourseScript.open(file, loader);
  const banks = await loader.lookup.search(
    file.path,
    new RegExp(`/${escapePattern(stemOf(script.container))}\\.rws$`, 'i'),
    { most: 1 },
  );
  return [await dataFileOf(script, 'ai'), await dataFileOf(script, 'led'), ...banks].flatMap(
    (found) => found?.path ?? [],
  );
}
