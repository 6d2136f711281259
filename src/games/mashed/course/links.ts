import type { FileRef } from '../../../core/assets/address';
import { escapePattern, sameName, stemOf } from '../../../core/assets/names';
import type { Loader } from '../../../core/compose/loader';
import { dataFileOf } from './course-data';
import { COURSE_SCRIPT, CourseScript } from './course-script';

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
