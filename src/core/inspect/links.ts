import { dataFileOf } from '../../games/mashed/course/course-data';
import { COURSE_SCRIPT, CourseScript } from '../../games/mashed/course/course-script';
import type { FileRef } from '../assets/address';
import { assetOf } from '../assets/asset';
import { escapePattern, sameName, stemOf } from '../assets/names';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import { textureNamesIn } from './names-inside';

/** The models that are drawn with this very texture, and not a namesake: those beside it, or all that are open. */
export async function modelsUsing(
  dictionary: FileRef,
  name: string,
  isEverywhere: boolean,
  loader: Loader,
): Promise<string[]> {
  const paths: string[] = [];
  for (const model of await loader.lookup.search(dictionary.path, /\.(dff|bsp)$/i, { isLocal: !isEverywhere })) {
    const scene = await loader.asset(model, 'scene');
    if (!scene || !textureNamesIn(scene).some((used) => sameName(used, name))) continue;
    const drawn = assetOf(await compose(model, loader, 'far'), 'scene');
    if (drawn?.textures.get(name.toLowerCase())?.path === dictionary.path) paths.push(model.path);
  }
  return paths;
}

/** The course scripts that name this file, or that fly it as a helicopter. */
export async function tracksPlacing(model: FileRef, loader: Loader): Promise<string[]> {
  const paths: string[] = [];
  for (const file of await loader.lookup.search(model.path, COURSE_SCRIPT)) {
    const calls = (await loader.asset(file, 'script'))?.calls ?? [];
    const isFlown = calls.some(
      ({ name, values }) => name === 'SetCopter' && sameName(String(values[0]), stemOf(model.name)),
    );
    const names = calls
      .flatMap(({ values }) => values.map(String))
      .filter((value) => value.toLowerCase().endsWith(model.name.toLowerCase()));
    if (
      isFlown ||
      (names.length > 0 && (await loader.lookup.find(file.path, names)).some((found) => found?.path === model.path))
    )
      paths.push(file.path);
  }
  return paths;
}

/** A track's AI and LED files, and its sound bank. */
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
