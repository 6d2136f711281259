// The library. It runs every job in its caller's thread, so that it needs nothing special of a bundler.

import type { Bytes } from '../core/assets/address';
import { describeProblem, toProblem } from '../core/assets/problem';
import { CATEGORIES } from '../core/exporters/categories';
import type { ConvertOptions as CoreOptions } from '../core/exporters/convert';
import type { ExportItem, ExportProblem } from '../core/exporters/export-plan';
import { ownChecksumProblem, ZipChecksums } from '../core/formats/archives/zip-checksums';
import type { Files } from '../core/formats/binary/source';
import { type CoreJobs, coreJobs } from '../core/jobs/core-jobs';
import { JobHost } from '../core/jobs/job-host';
import type { PickedFile } from '../core/library/build-tree';
import { type Entry, entriesUnder, entryAt, fileRef, isFile, lineage } from '../core/library/entry';
import type { Lookup } from '../core/library/lookup';
import { archiveProblems } from '../core/workspace/archive-problems';
import { runExport } from '../core/workspace/export-session';
import { exportTree } from '../core/workspace/export-tree';
import type { Remote } from '../core/workspace/job-queue';
import { localJobs } from '../core/workspace/local-jobs';
import type { Snapshot } from '../core/workspace/snapshot';
import { Workspace } from '../core/workspace/workspace';
import { mashed } from '../games/mashed/game';
import type { Converted, ConvertedFile, ConvertOptions, FileProblem, FileSet, OpenedFiles } from './types';

/** What differs between Node and a browser. */
export interface Platform {
  files: Files;
  movies: CoreOptions['movies'];
}

/** Opens something in the workspace. It gives the entries that the user asked for, which must share their parent. */
export type Opener = (workspace: Workspace) => Promise<{ tops: Entry[]; problems: FileProblem[] }>;

const fileProblem = (path: string, problem: ExportProblem): FileProblem => ({
  path,
  level: problem.isNote ? 'note' : 'error',
  message: describeProblem(problem),
});

function pickedFiles(set: FileSet): PickedFile[] {
  if (Symbol.iterator in set) return Array.from(set, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return Object.entries(set).map(([path, content]) => ({
    path: path.replaceAll('\\', '/').replace(/^(\.?\/)+/, ''),
    file: new File([content as Blob | Bytes], path),
  }));
}

export const fileSetOpener =
  (set: FileSet): Opener =>
  async (workspace) => ({ tops: (await workspace.open(pickedFiles(set))).roots, problems: [] });

function hostFor({ files }: Platform, lookup: Lookup): { host: JobHost; api: Remote<CoreJobs> } {
  const host = new JobHost(mashed, files);
  host.connect(lookup);
  return { host, api: localJobs(coreJobs(host)) };
}

/** A caller without types could misspell an option, and would then get other files than they asked for. */
function coreOptions({ only, models = 'glb' }: ConvertOptions, { movies }: Platform): CoreOptions {
  if (only?.some((category) => !CATEGORIES.includes(category)))
    throw new Error(`"only" may hold ${CATEGORIES.join(', ')}.`);
  if (models !== 'glb' && models !== 'obj') throw new Error('"models" must be glb or obj.');
  return { only, models: models === 'obj' ? 'OBJ' : 'GLB', movies };
}

async function convertInMemory(snapshot: Snapshot, host: JobHost, options: CoreOptions): Promise<Converted> {
  const files: ConvertedFile[] = [];
  const checksums = new ZipChecksums();
  async function keep(item: ExportItem): Promise<ExportProblem | undefined> {
    if ('bytes' in item) return void files.push({ path: item.path, bytes: item.bytes });
    const loader = host.loader();
    // A copy is the caller's own to change, so it must not be a view of what a cache holds.
    files.push({ path: item.path, bytes: (await loader.bytes(item)).slice() });
    return checksums.verify(item.address, loader);
  }
  async function add(items: ExportItem[]): Promise<(ExportProblem | undefined)[]> {
    const problems: (ExportProblem | undefined)[] = [];
    for (const item of items) problems.push(await keep(item).catch(toProblem));
    return problems;
  }
  const report = await runExport(
    { add, omitsReport: true },
    (session) => exportTree(snapshot, { ...options, mode: 'converted' }, session),
    new AbortController().signal,
  );
  return { files, problems: [...report].flatMap(([path, found]) => found.map((one) => fileProblem(path, one))) };
}

export async function openWith(platform: Platform, opener: Opener): Promise<OpenedFiles> {
  const workspace = new Workspace({
    game: mashed,
    files: platform.files,
    runner: { concurrency: 1, spawn: (lookup) => ({ api: hostFor(platform, lookup).api, terminate: () => undefined }) },
  });
  // The queue is needed only for opening, and its timers would keep a script from ending.
  const { tops, problems } = await opener(workspace)
    .then(async (opened) => {
      for (const top of opened.tops) await workspace.listEverything(top, { mayUnpack: true });
      return opened;
    })
    .finally(() => workspace.dispose());

  const { host, api } = hostFor(platform, workspace.lookup());
  const snapshotOf = (entry: Entry): Snapshot => ({ entry, concurrency: 1, run: (job) => job(api) });
  const parent = tops.at(0)?.parent ?? workspace.tree;
  const pathOf = ({ path }: Entry): string => path.slice(parent.path.length).replace(/^\//, '');
  function find(path: string): Entry {
    const entry = entryAt(parent, path.replaceAll('\\', '/'));
    if (entry && lineage(entry).some((above) => tops.includes(above))) return entry;
    throw new Error(`There is no ${path}. A path starts with ${tops.map(({ name }) => name).join(' or ')}.`);
  }

  for (const top of tops)
    for (const [archive, problem] of await archiveProblems(snapshotOf(top)))
      problems.push(fileProblem(pathOf(archive), problem));

  return {
    problems,
    list: (path) =>
      (path ? [find(path)] : tops)
        .flatMap((top) => entriesUnder(top))
        .map((entry) => ({ path: pathOf(entry), name: entry.name, kind: entry.kind, size: entry.size })),
    async read(path) {
      const entry = find(path);
      if (!isFile(entry)) throw new Error(`${path} is a folder.`);
      const loader = host.loader();
      const bytes = (await loader.bytes(fileRef(entry))).slice();
      const mismatch = await ownChecksumProblem(entry.address, loader);
      if (mismatch) throw new Error(`${path}: ${describeProblem(mismatch)}`);
      return bytes;
    },
    convert: async (path, options = {}) =>
      convertInMemory(snapshotOf(find(path)), host, coreOptions(options, platform)),
  };
}
