// Workspaces over files in memory, for the unit tests. Their jobs run in the test's own thread.
import { Loader, ReadingContext } from '../core/compose/loader';
import { blobFiles } from '../core/formats/binary/source';
import { coreJobs } from '../core/jobs/core-jobs';
import { JobHost } from '../core/jobs/job-host';
import { fileRef, filesUnder } from '../core/library/entry';
import { lookupIn } from '../core/library/lookup';
import { Workspace } from '../core/workspace/workspace';
import { mashed } from '../games/mashed/game';
import { mashedJobs } from '../games/mashed/jobs';
import { buildSample } from '../games/mashed/sample/sample';

/** `beforeJob` is awaited with each job's name, so that a test can act in the middle of an operation. */
export function newWorkspace({ game = mashed, files = blobFiles, storage, beforeJob, ...rest } = {}) {
  function spawn(lookup) {
    const host = new JobHost(game, files);
    host.connect(lookup);
    const jobs = Object.entries({ ...coreJobs(host), ...mashedJobs(host) }).map(([name, job]) => [
      name,
      async (...values) => {
        await beforeJob?.(name);
        return job(...values);
      },
    ]);
    return { api: Object.fromEntries(jobs), terminate() {} };
  }
  return new Workspace({ game, files, storage, ...rest, runner: { concurrency: 2, spawn } });
}

/** `contents` are by path. */
export const picked = (contents, lastModified = 0) =>
  Object.entries(contents).map(([path, bytes]) => ({ path, file: new File([bytes], path, { lastModified }) }));

export async function libraryOf(contents) {
  const workspace = newWorkspace();
  await workspace.open(picked(contents));
  const loader = new Loader(new ReadingContext(mashed, blobFiles), lookupIn(workspace, mashed));
  const files = filesUnder(workspace.tree).map(fileRef);
  return { workspace, top: workspace.tree, loader, files, file: (end) => files.find(({ path }) => path.endsWith(end)) };
}

let sample;
export const sampleContents = () =>
  (sample ??= Object.fromEntries(buildSample().map(({ path, bytes }) => [path, bytes])));
export const sampleLibrary = () => libraryOf(sampleContents());
