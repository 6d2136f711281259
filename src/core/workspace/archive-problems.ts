import type { Problem } from '../assets/problem';
import { type Entry, entriesUnder, fileRef, isFile } from '../library/entry';
import type { Snapshot } from './snapshot';

/** What is wrong with the tables of the archives in a part of the tree. A damaged one may have lost entries. */
export async function archiveProblems(snapshot: Snapshot): Promise<[archive: Entry, problem: Problem][]> {
  const archives = entriesUnder(snapshot.entry, ({ kind }) => kind === 'archive' || kind === 'packed').filter(isFile);
  const summaries = await snapshot.run((api) => api.summariseFiles(archives.map(fileRef)));
  return summaries.flatMap(({ problems }, index) =>
    problems.map((problem): [Entry, Problem] => [archives[index], problem]),
  );
}
