import { cabinetFileOf } from '../assets/address';
import { problemsOf } from '../assets/asset';
import { type Problem, toProblem } from '../assets/problem';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import type { PlannedFile } from '../exporters/export-plan';
import { Checksums } from '../formats/checksums';

/**
 * What an export would not notice from the files that it writes: damage to the archives that they come from, and wrong
 * checksums of the files that it converts. A copy's checksum is compared as it is written.
 */
export async function unpackingProblems(
  archives: PlannedFile[],
  converted: PlannedFile[],
  loader: Loader,
): Promise<[path: string, problem: Problem][]> {
  const found: [string, Problem][] = [];
  for (const { file, path } of archives)
    for (const problem of problemsOf(await compose(file, loader, 'near'))) found.push([path, problem]);
  const checksums = new Checksums();
  // Copying a member of a cabinet's archive tests the whole archive, which would be unpacked a second time here.
  const untested = archives.filter(({ file }) => converted.length > 0 || !cabinetFileOf(file.address));
  for (const { file, path } of [...untested, ...converted]) {
    const problem = await checksums.verify(file.address, loader).catch(toProblem);
    if (problem) found.push([path, problem]);
  }
  return found;
}
