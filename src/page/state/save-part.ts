import type { Bytes, FileRef } from '../../core/assets/address';
import { describeProblem, problemsFor } from '../../core/assets/problem';
import { attempt, notify } from './notices';
import { download } from './saving';
import { type PageJob, workspace } from './workspace';

/** Saves one converted item of a file. Unlike a ZIP it has no report, so any damage is shown in a notice. */
export function saveFrom(file: FileRef, item: string | undefined, name: string, make: PageJob<Bytes>): void {
  attempt(`save ${name}`, async () => {
    const problem = problemsFor(item, await workspace.run('action', (api) => api.problemsOf(file))).at(0);
    download(name, await workspace.run('action', make));
    if (problem) notify(`Saved ${name}, but ${file.name} has a problem. ${describeProblem(problem)}`, true);
  });
}
