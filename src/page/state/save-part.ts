import type { Bytes, FileRef } from '../../core/assets/address';
import { describeProblem, problemsFor } from '../../core/assets/problem';
import type { Job } from '../../core/workspace/job-queue';
import { foreground } from './jobs';
import { attempt, notify } from './notices';
import { download } from './saving';

/** Saves what a worker makes of one item of a file. A lone file has no report, so a notice tells of any damage. */
export function saveFrom(file: FileRef, item: string | undefined, name: string, make: Job<Bytes>): void {
  attempt(`save ${name}`, async () => {
    const problem = problemsFor(item, await foreground.run((api) => api.problemsOf(file))).at(0);
    download(name, await foreground.run(make));
    if (problem) notify(`Saved ${name}, but ${file.name} has a problem. ${describeProblem(problem)}`, true);
  });
}
